import type { Basis, Highs } from 'highs';
import { seeded } from '../../base/random.ts';
import type { Program } from '../program/program.ts';
import { Brancher, type Lesson } from './branching.ts';
import { P3_CURVATURE, runDca } from './dca.ts';
import { nodeQueue, type OpenNode } from './nodes.ts';
import type { SearchSettings } from './options.ts';
import { asMinimization, fixing, type Point, Relaxation } from './relaxation.ts';
import { type DcaRun, type NodeRecord, now, type Source } from './trace.ts';

/** A share of a search for one worker. All objectives are minimised. */
export type Task = { worker: number; incumbent: number } & (
  | {
      kind: 'nodes';
      nodes: OpenNode[];
      /** The most relaxations to solve. New nodes take their ids from `firstId` on. */
      allowance: number;
      firstId: number;
      /** Whether to send back the last basis, for other workers to start from. */
      wantsBasis: boolean;
      /** What the other workers have learned of branching since this one's last task. Given only if there are others. */
      lessons?: Lesson[];
    }
  | { kind: 'start'; index: number }
);

/** A solved node, or a DCA run, and what came of it. */
export interface SearchEvent {
  node?: NodeRecord;
  /** The ids of the node's two children are this and the next. */
  firstChild?: number;
  run?: DcaRun;
  found?: Point & { source: Source };
}

export interface Report {
  events: SearchEvent[];
  /** The nodes that are left, to be shared out again. */
  open: OpenNode[];
  lessons?: Lesson[];
  unbounded?: boolean;
  basis?: Basis;
}

export interface Assignment {
  program: Program;
  settings: SearchSettings;
  /** Whether nodes keep their relaxation's point, for the trace. */
  keepsPoints: boolean;
  basis?: Basis;
}

/** One worker's side of PDCABB. What it reports depends only on the tasks that it has been given, in order. */
export class Explorer {
  private readonly settings: SearchSettings;
  private readonly keepsPoints: boolean;
  private readonly relaxation: Relaxation;
  /** DCA's subproblem. */
  private readonly convex: Relaxation;
  private readonly brancher: Brancher;
  private lessons: Lesson[] = [];
  private incumbent = Infinity;
  /** Without an ε₃, restarts grow rarer as the search goes on, since each costs many relaxations. */
  private fractionalNodes = 0;
  private nextRestart = 16;

  constructor(highs: Highs, { program: original, settings, keepsPoints, basis }: Assignment) {
    const program = asMinimization(original);
    this.settings = settings;
    this.keepsPoints = keepsPoints;
    this.relaxation = new Relaxation(highs, program, settings.timeLimit);
    if (basis) this.relaxation.basis = basis;
    this.convex =
      settings.dca && settings.penalty === 'p3'
        ? new Relaxation(highs, program, settings.timeLimit, P3_CURVATURE)
        : this.relaxation;
    this.brancher = new Brancher(program, settings.branching);
  }

  perform(task: Task): Report {
    this.incumbent = Math.min(this.incumbent, task.incumbent);
    if (task.kind === 'start') {
      const random = seeded(this.settings.seed * 1009 + task.index);
      const start = Array.from(this.relaxation.program.binaries, () => random());
      return { events: [this.descend({ id: 0, fixings: [] }, start, 'random', task.worker)], open: [] };
    }
    for (const lesson of task.lessons ?? []) this.brancher.observe(lesson);
    this.lessons = [];
    const queue = nodeQueue(this.settings.selection, task.nodes);
    const events: SearchEvent[] = [];
    for (let solved = 0; solved < task.allowance && queue.length > 0;) {
      const node = queue.pop() as OpenNode;
      if (this.closes(node.bound)) {
        events.push({ node: recordOf(node, 'dominated', -1, now()) });
        continue;
      }
      const children = this.solveNode(node, task.firstId + 2 * solved++, task.worker, events);
      if (!children) return { events: [], open: [], unbounded: true };
      for (const child of children) queue.push(child);
    }
    return {
      events,
      open: queue.data,
      lessons: task.lessons && this.lessons,
      basis:
        task.wantsBasis && queue.length > 0 && events[0].node?.outcome !== 'failed' ? this.relaxation.basis : undefined,
    };
  }

  dispose(): void {
    this.relaxation.dispose();
    this.convex.dispose();
  }

  private closes(bound: number): boolean {
    return this.incumbent - bound <= this.settings.epsilon4;
  }

  /** Lines 21 to 35 of Algorithm 3, mended so that a node on which DCA restarts is still branched. Undefined if unbounded. */
  private solveNode(node: OpenNode, firstChild: number, worker: number, events: SearchEvent[]): OpenNode[] | undefined {
    const { binaries, lower, upper } = this.relaxation.program;
    const start = now();
    this.relaxation.fix(node.fixings);
    const relaxed = this.relaxation.solve();
    if (relaxed.status === 'unbounded' && node.parent < 0) return undefined;
    const record = recordOf(node, relaxed.status === 'infeasible' ? 'infeasible' : 'failed', worker, start);
    const event: SearchEvent = { node: record };
    const branch = (place: number, value: number) => {
      [record.variable, event.firstChild] = [place, firstChild];
      // The likelier side is made last, so that a depth-first search takes it first.
      return (value < 0.5 ? [1, 0] : [0, 1]).map((side, order): OpenNode => {
        const fixings = [...node.fixings, fixing(place, side)];
        return {
          id: firstChild + order,
          parent: node.id,
          fixings,
          bound: record.bound,
          distance: Math.abs(side - value),
        };
      });
    };
    events.push(event);
    if (relaxed.status === 'infeasible') return [];
    if (relaxed.status !== 'optimal') {
      // Nothing is known beyond the parent's bound, so the node is split and its halves are tried afresh.
      const isFree = (column: number, place: number) =>
        lower[column] < upper[column] && !node.fixings.some((code) => code >> 1 === place);
      const place = binaries.findIndex(isFree);
      return place < 0 ? [] : branch(place, 0.5);
    }

    record.bound = Math.max(node.bound, relaxed.objective);
    if (node.parent >= 0) {
      const lesson: Lesson = [node.fixings[node.fixings.length - 1], (record.bound - node.bound) / node.distance];
      this.brancher.observe(lesson);
      this.lessons.push(lesson);
    }
    const values = Array.from(binaries, (column) => relaxed.x[column]);
    if (this.keepsPoints) record.point = values;
    const place = this.brancher.choose(values);
    if (place < 0) {
      record.outcome = 'integer';
      event.found = this.offer(relaxed, 'relaxation');
      return [];
    }
    const { dca, epsilon3 } = this.settings;
    const isDue =
      node.parent < 0 ||
      (epsilon3 < 0 ? ++this.fractionalNodes >= this.nextRestart : this.incumbent - record.bound > epsilon3);
    if (dca && isDue && !this.closes(record.bound)) {
      if (node.parent >= 0) this.nextRestart = 3 * this.fractionalNodes;
      events.push(this.descend(node, values, 'relaxation', worker));
    }
    record.outcome = this.closes(record.bound) ? 'pruned' : 'branched';
    if (record.outcome === 'branched') return branch(place, values[place]);
    // The solution that closes a node is reported before the node is, or the bound would pass the incumbent.
    events.push(...events.splice(events.lastIndexOf(event), 1));
    return [];
  }

  private descend(
    node: Pick<OpenNode, 'id' | 'fixings'>,
    from: number[],
    origin: DcaRun['from'],
    worker: number,
  ): SearchEvent {
    const start = now();
    const { solution, ...outcome } = runDca(this.convex, node.fixings, from, this.settings);
    return {
      run: { node: node.id, worker, from: origin, start, end: now(), ...outcome },
      found: solution && this.offer(solution, 'DCA'),
    };
  }

  private offer({ x, objective }: Point, source: Source): SearchEvent['found'] {
    if (objective >= this.incumbent) return undefined;
    this.incumbent = objective;
    return { x, objective, source };
  }
}

export function recordOf(
  { id, parent, fixings, bound }: OpenNode,
  outcome: NodeRecord['outcome'],
  worker: number,
  start: number,
): NodeRecord {
  return {
    id,
    parent,
    depth: fixings.length,
    value: (fixings.at(-1) ?? 0) & 1,
    worker,
    start,
    end: now(),
    bound,
    outcome,
    variable: -1,
  };
}
