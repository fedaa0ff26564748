import type { Basis } from 'highs';
import type { Program } from '../program/program.ts';
import type { Lesson } from './branching.ts';
import type { Crew, Interruption } from './crew.ts';
import { recordOf, type Report, type Task } from './explorer.ts';
import { Ledger } from './ledger.ts';
import { nodeQueue, type OpenNode, ROOT } from './nodes.ts';
import type { SearchSettings } from './options.ts';
import { now, type SearchResult, type Trace } from './trace.ts';

export interface Watch {
  /** Filled in as the search goes. */
  trace?: Trace;
  onProgress?: () => void;
}

/** Each worker has its next task waiting, so it never idles while a message travels. */
const TASKS_PER_WORKER = 3;
const MOST_NODES_PER_TASK = 48;
const MOST_POINT_SIZE = 300;
/** Branching on and on below relaxations that all fail would never end. */
const MOST_FAILURES = 200;

/**
 * Algorithm 3's coordinator. Tasks go to the workers in turn and their reports are read in the same order, whenever they
 * arrive, so a run depends on its settings and the number of workers but never on timing.
 */
class Search {
  private readonly ledger: Ledger;
  private readonly open;
  private readonly pending: { report: Promise<Report>; allowance: number; worker: number }[] = [];
  /** For each worker, what it has yet to hear of the others' branchings. */
  private readonly lessons: Lesson[][];
  private readonly program: Program;
  private readonly settings: SearchSettings;
  private readonly crew: Crew;
  private readonly watch: Watch;
  private basis?: Basis;
  private nextId = 1;
  private turn = 0;
  private failures = 0;

  constructor(program: Program, settings: SearchSettings, crew: Crew, watch: Watch) {
    this.program = program;
    this.settings = settings;
    this.crew = crew;
    this.watch = watch;
    this.ledger = new Ledger(program.maximize, watch.trace);
    this.lessons = Array.from({ length: crew.size }, () => []);
    this.open = nodeQueue(settings.selection);
  }

  async run(interruption: Interruption, branches: boolean): Promise<SearchResult> {
    const { ledger, settings, pending, crew } = this;
    const close = (reason?: SearchResult['reason']) => ledger.close(reason, settings.epsilon4);
    this.sendNodes(0, [ROOT], 1);
    for (let isRoot = true; pending.length > 0; isRoot = false) {
      const report = await interruption.race(pending[0].report);
      if (!report) return close(interruption.reason);
      const [{ worker }] = pending.splice(0, 1);
      if (report.unbounded) return { ...close('stop'), status: 'unbounded', reason: undefined };
      this.read(report, worker);
      if (isRoot && settings.dca && this.open.length > 0) {
        for (let index = 1; index < settings.starts; index++)
          this.send({ kind: 'start', index, worker: index % crew.size, incumbent: ledger.best }, 0);
      }
      if (this.failures > MOST_FAILURES) return close('failed relaxation');
      if (branches) this.shareOut();
      this.watch.onProgress?.();
    }
    return close(this.open.length === 0 ? undefined : branches ? 'node limit' : 'local search');
  }

  private read({ events, open, basis, lessons = [] }: Report, from: number): void {
    this.lessons.forEach((unheard, worker) => worker !== from && unheard.push(...lessons));
    for (const event of events) {
      this.ledger.enter(event);
      if (event.node?.outcome === 'failed') this.failures++;
    }
    for (const node of open) this.open.push(node);
    this.basis = basis ?? this.basis;
  }

  private shareOut(): void {
    const { ledger, settings, pending, crew } = this;
    const isShared = crew.size > 1 && ledger.solved >= settings.shareAfter;
    const room = isShared
      ? crew.size * TASKS_PER_WORKER
      : ledger.solved < settings.shareAfter
        ? 1
        : crew.isRemote
          ? TASKS_PER_WORKER
          : 1;
    // Tasks grow with the search: a young one must spread out quickly, and an old one must not drown in messages.
    const largest = Math.max(1, Math.min(MOST_NODES_PER_TASK, Math.floor(2e6 / (this.program.values.length + 1))));
    const wanted = Math.min(
      largest,
      Math.max(Math.ceil(ledger.solved / 16), Math.ceil((settings.shareAfter - ledger.solved) / 4)),
    );
    while (pending.length < room) {
      const promised = pending.reduce((total, { allowance }) => total + allowance, ledger.solved);
      const allowance = Math.min(wanted, Math.floor(settings.nodeLimit - promised));
      const share = settings.selection === 'depth-first' ? 1 : Math.ceil(this.open.length / (room - pending.length));
      // With fewer nodes than it may solve, a worker digs below better ones that are waiting, and much of that is wasted.
      const nodes = this.take(Math.max(1, Math.min(share, allowance)));
      if (allowance < 1) for (const node of nodes) this.open.push(node);
      if (allowance < 1 || nodes.length === 0) return;
      this.sendNodes(isShared ? this.turn++ % crew.size : 0, nodes, allowance);
    }
  }

  private take(count: number): OpenNode[] {
    const nodes: OpenNode[] = [];
    while (nodes.length < count && this.open.length > 0) {
      const node = this.open.pop() as OpenNode;
      if (this.ledger.best - node.bound > this.settings.epsilon4) nodes.push(node);
      else this.ledger.enter({ node: recordOf(node, 'dominated', -1, now()) });
    }
    return nodes;
  }

  private sendNodes(worker: number, nodes: OpenNode[], allowance: number): void {
    const wantsBasis = this.crew.size > 1 && nodes[0] === ROOT;
    const lessons = this.crew.size > 1 ? this.lessons[worker].splice(0) : undefined;
    this.send(
      {
        kind: 'nodes',
        worker,
        incumbent: this.ledger.best,
        nodes,
        allowance,
        firstId: this.nextId,
        wantsBasis,
        lessons,
      },
      allowance,
    );
    this.nextId += 2 * allowance;
  }

  private send(task: Task, allowance: number): void {
    const { program, settings, basis } = this;
    const keepsPoints = this.watch.trace !== undefined && program.binaries.length <= MOST_POINT_SIZE;
    const report = this.crew.perform(task, {
      program: { ...program, names: undefined, rowNames: undefined },
      settings,
      keepsPoints,
      basis,
    });
    // A report that is never read, because the search ended first, must not count as an unhandled failure.
    report.catch(() => {});
    this.pending.push({ report, allowance, worker: task.worker });
  }
}

/** Without `branches`, only the root block runs: that is the `dca` solver. */
export function pdcabb(
  program: Program,
  settings: SearchSettings,
  crew: Crew,
  interruption: Interruption,
  watch: Watch,
  branches = true,
) {
  return new Search(program, settings, crew, watch).run(interruption, branches);
}
