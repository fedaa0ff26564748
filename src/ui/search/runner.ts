import { createStore, type StoreApi } from 'zustand';
import { messageOf } from '../../base/errors.ts';
import { hardwareThreads } from '../../base/platform.ts';
import type { Solving } from '../../formats/workspace.ts';
import type { Program } from '../../solvers/program/program.ts';
import type { SearchSettings } from '../../solvers/search/options.ts';
import { emptyTrace, type SearchResult, type Trace } from '../../solvers/search/trace.ts';
import { solveOnWorkers } from '../../solvers/search/workers.ts';

/** One search, as it goes or as it went. The trace grows in place, so each update is a new `Run` around the same trace. */
export interface Run {
  trace: Trace;
  /** The name of each binary: a word, for a sentence. */
  names: string[];
  solving: Solving;
  size: { variables: number; rows: number };
  /** What the exact solver says the optimum is, where there is one to ask. */
  expected?: number;
  result?: SearchResult;
  error?: string;
}

export interface RunnerState {
  run?: Run;
  /** Why there is no run. */
  message?: string;
  /** Whether the run shown is of an earlier problem. */
  isStale: boolean;
  /** How many steps of the trace are shown; undefined for all of them. */
  cursor?: number;
  /** While the trace is being replayed: how long the whole of it takes. */
  replayMs?: number;
  selectedNode?: number;
  pinned?: Run;
}

export const workersOf = (solving: Solving): number =>
  solving.solver === 'highs' ? 1 : (solving.workers ?? hardwareThreads());

/** In the page a search is there to be watched, so all workers join in from the root, each with a DCA start. */
export const pageSettings = (solving: Solving): Partial<SearchSettings> => ({
  shareAfter: 0,
  starts: workersOf(solving),
  ...solving.settings,
});

/** A search that ends sooner than this could not be watched, so its recorded trace is played back once. */
const TOO_QUICK_MS = 300;
const QUICK_REPLAY_MS = 700;

export class Runner {
  readonly store: StoreApi<RunnerState> = createStore<RunnerState>(() => ({ isStale: false }));
  private controller?: AbortController;

  /** Ends the search, and keeps its trace and incumbent. */
  stop(): void {
    this.controller?.abort();
  }

  /** Drops the search, whose problem has changed. */
  outdate(): void {
    this.stop();
    this.controller = undefined;
    if (!this.store.getState().isStale)
      this.store.setState({ isStale: true, replayMs: undefined, cursor: undefined, selectedNode: undefined });
  }

  clear(message?: string): void {
    this.outdate();
    this.store.setState({ run: undefined, message, isStale: false });
  }

  async start(program: Program, names: string[], solving: Solving, expected?: number): Promise<void> {
    this.outdate();
    const controller = (this.controller = new AbortController());
    const workers = workersOf(solving);
    const run: Run = {
      trace: emptyTrace(program.maximize, workers),
      names,
      solving,
      expected,
      size: { variables: program.cost.length, rows: program.rowLower.length },
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const show = (more: Partial<Run> = {}, state: Partial<RunnerState> = {}) => {
      clearTimeout(timer);
      timer = undefined;
      if (this.controller === controller)
        this.store.setState({ run: { ...run, ...more }, message: undefined, isStale: false, ...state });
    };
    // A larger trace takes longer to draw, so it is drawn less often.
    const onProgress = () => (timer ??= setTimeout(show, 60 + run.trace.steps.length / 40));
    onProgress();
    try {
      const result = await solveOnWorkers(program, workers, {
        ...pageSettings(solving),
        solver: solving.solver,
        signal: controller.signal,
        trace: run.trace,
        onProgress,
      });
      const wasUnseen =
        result.milliseconds < TOO_QUICK_MS &&
        run.trace.steps.length > 2 &&
        !matchMedia('(prefers-reduced-motion: reduce)').matches;
      show({ result }, wasUnseen ? { cursor: 1, replayMs: QUICK_REPLAY_MS } : {});
    } catch (error) {
      show({ error: messageOf(error) });
    }
  }
}
