import TinyQueue from 'tinyqueue';
import type { SearchEvent } from './explorer.ts';
import type { Point } from './relaxation.ts';
import { now, type SearchResult, type Step, type Trace } from './trace.ts';

/** Past this many nodes, a trace keeps only a sample of the bounds. */
const MOST_TRACED = 100_000;

/** The books of one search: the incumbent, the global bound and the trace. It is told minima, and reports in the program's sense. */
export class Ledger {
  readonly started = now();
  incumbent?: Point;
  solved = 0;
  /** Whether some part of the tree could be neither solved nor split. */
  hasFailures = false;
  /** The bound of every node that is not yet accounted for, whether it is waiting or with a worker. */
  private readonly unsettled = new TinyQueue([{ id: 0, bound: -Infinity }], (a, b) => (a.bound < b.bound ? -1 : 1));
  private readonly settled = new Set<number>();
  /** The least bound of the nodes that were closed without being shown to hold nothing better. */
  private closedBound = Infinity;
  private readonly sign: number;
  private readonly trace?: Trace;

  constructor(maximize: boolean, trace?: Trace) {
    this.sign = maximize ? -1 : 1;
    this.trace = trace;
  }

  get best(): number {
    return this.incumbent?.objective ?? Infinity;
  }

  get bound(): number {
    while (this.settled.delete(this.unsettled.peek()?.id ?? -1)) this.unsettled.pop();
    return Math.min(this.unsettled.peek()?.bound ?? Infinity, this.closedBound, this.best);
  }

  enter({ node, firstChild, run, found }: SearchEvent): void {
    const improves = found !== undefined && found.objective < this.best;
    if (improves) this.incumbent = found;
    if (node) {
      this.settled.add(node.id);
      if (node.outcome !== 'dominated') this.solved++;
      if (firstChild !== undefined)
        for (const id of [firstChild, firstChild + 1]) this.unsettled.push({ id, bound: node.bound });
      else if (node.outcome !== 'infeasible') this.closedBound = Math.min(this.closedBound, node.bound);
      this.hasFailures ||= node.outcome === 'failed' && firstChild === undefined;
    }
    const { trace, sign, started } = this;
    if (!trace) return;
    const timed = ({ start, end }: { start: number; end: number }) => ({
      start: Math.max(0, start - started),
      end: Math.max(0, end - started),
    });
    const isFull = trace.nodes.length >= MOST_TRACED;
    if (node && !isFull) trace.nodes.push({ ...node, ...timed(node), bound: sign * node.bound });
    if (run && !isFull) {
      const iterates = run.iterates.map((iterate) => ({
        ...iterate,
        objective: sign * iterate.objective,
        penalized: sign * iterate.penalized,
      }));
      trace.runs.push({ ...run, ...timed(run), iterates });
    }
    if (!isFull || improves || this.solved % 256 === 0)
      this.mark(((node ?? run)?.end ?? started) - started, improves ? found.source : undefined);
  }

  private mark(time: number, source?: Step['source']): void {
    const { nodes, runs, steps } = this.trace as Trace;
    const at = Math.max(time, steps.at(-1)?.at ?? 0);
    steps.push({
      at,
      nodes: nodes.length,
      runs: runs.length,
      solved: this.solved,
      bound: this.own(this.bound),
      incumbent: this.own(this.best),
      source,
    });
  }

  private own(minimum: number): number | null {
    return Number.isFinite(minimum) ? this.sign * minimum + 0 : null;
  }

  /** `reason` says why the search ended, unless it ran out of nodes. */
  close(reason: SearchResult['reason'], tolerance: number): SearchResult {
    const milliseconds = now() - this.started;
    if (this.trace && this.trace.nodes.length >= MOST_TRACED) this.mark(milliseconds);
    const isProven = (!reason && !this.hasFailures) || this.best - this.bound <= tolerance;
    const empty = isProven ? 'infeasible' : reason === 'local search' ? 'fractional' : 'stopped';
    return {
      status: this.incumbent ? (isProven ? 'optimal' : 'feasible') : empty,
      reason: isProven ? undefined : (reason ?? 'failed relaxation'),
      objective: this.own(this.best),
      bound: this.own(this.bound),
      nodes: this.solved,
      milliseconds,
      x: this.incumbent?.x,
    };
  }
}
