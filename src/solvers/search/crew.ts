import { proxy, type ProxyMarked } from 'comlink';
import type { WorkerPool } from '../../workers/pool.ts';
import type { Program } from '../program/program.ts';
import type { Assignment, Report, Task } from './explorer.ts';
import type { MipProgress } from './mip.ts';
import type { SearchSettings } from './options.ts';
import { Station } from './station.ts';
import { now, type SearchResult } from './trace.ts';

/** The threads that one search runs on. */
export interface Crew {
  size: number;
  isRemote: boolean;
  perform(task: Task, assignment: Assignment): Promise<Report>;
  solveMip(program: Program, settings: SearchSettings, report?: (progress: MipProgress) => void): Promise<SearchResult>;
  dismiss(): void;
}

const BREATHE_EVERY_MS = 25;

/** The calling thread alone. It pauses now and then, so that timers and aborts are heard. */
export function ownThread(): Crew {
  const station = new Station();
  let [assigned, dismissed, breathed] = [false, false, now()];
  let last = Promise.resolve<Report>({ events: [], open: [] });
  return {
    size: 1,
    isRemote: false,
    perform: (task, assignment) =>
      (last = last.then(async () => {
        if (now() - breathed > BREATHE_EVERY_MS) {
          await new Promise((resolve) => setTimeout(resolve));
          breathed = now();
        }
        if (dismissed) return { events: [], open: [] };
        const first = assigned ? undefined : assignment;
        assigned = true;
        return station.perform(task, first);
      })),
    solveMip: (program, settings, report) => station.solveMip(program, settings, report),
    dismiss() {
      dismissed = true;
      const release = () => station.release();
      last.then(release, release);
    },
  };
}

/** A worker that is still busy this long after its search ended is deep in one solve, and is replaced. */
const GRACE_MS = 60;

export type SolverPool = WorkerPool<{ station: Station & ProxyMarked }>;

export function poolCrew(pool: SolverPool, size: number): Crew {
  const assigned = new WeakSet<object>();
  const dismissal = new AbortController();
  const { signal } = dismissal;
  return {
    size,
    isRemote: true,
    perform: (task, assignment) =>
      pool.call(
        task.worker,
        (remote, thread) => {
          const first = assigned.has(thread) ? undefined : assignment;
          assigned.add(thread);
          return remote.station.perform(task, first);
        },
        { signal, grace: GRACE_MS },
      ),
    solveMip: (program, settings, report) =>
      pool.call(0, (remote) => remote.station.solveMip(program, settings, report && proxy(report)), {
        signal,
        grace: GRACE_MS,
      }),
    dismiss: () => dismissal.abort(),
  };
}

/** Ends a wait as soon as the caller aborts or the time runs out. */
export class Interruption {
  reason?: 'stop' | 'time limit';
  private wake?: () => void;
  private readonly timer?: ReturnType<typeof setTimeout>;
  private readonly deadline: number;
  private readonly signal?: AbortSignal;
  private readonly onAbort = () => this.interrupt('stop');

  constructor(seconds: number, signal?: AbortSignal) {
    this.deadline = now() + 1000 * seconds;
    this.signal = signal;
    if (1000 * seconds < 2 ** 31) this.timer = setTimeout(() => this.interrupt('time limit'), 1000 * seconds);
    if (signal?.aborted) this.reason = 'stop';
    signal?.addEventListener('abort', this.onAbort);
  }

  private interrupt(reason: 'stop' | 'time limit'): void {
    this.reason ??= reason;
    this.wake?.();
  }

  /** The promise's value, or undefined if the wait was ended. */
  race<T>(promise: Promise<T>): Promise<T | undefined> {
    if (now() > this.deadline) this.reason ??= 'time limit';
    return new Promise((resolve, reject) => {
      this.wake = () => resolve(undefined);
      if (this.reason) resolve(undefined);
      promise.then(resolve, reject);
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.signal?.removeEventListener('abort', this.onAbort);
  }
}
