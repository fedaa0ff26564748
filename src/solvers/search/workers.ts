import { range } from '../../base/collections.ts';
import { nodeModule } from '../../base/platform.ts';
import { type Thread, WorkerPool } from '../../workers/pool.ts';
import { nodeThread, webThread } from '../../workers/threads.ts';
import type { Program } from '../program/program.ts';
import { poolCrew, type SolverPool } from './crew.ts';
import { type SolveOptions, solveProgram } from './solve.ts';
import type { SearchResult } from './trace.ts';

function spawn(): Thread {
  // Bundlers find a worker by the exact shape of the second line, and must not take the first for an asset.
  const here = import.meta.url;
  if (nodeModule)
    return nodeThread(new (nodeModule('node:worker_threads').Worker)(new URL('worker.js', here), { execArgv: [] }));
  return webThread(new Worker(new URL('./worker.js', import.meta.url), { type: 'module', name: 'solver' }));
}

const pool: SolverPool = new WorkerPool(spawn);
let firstStart: Promise<unknown> | undefined;
let lastSearch: Promise<unknown> = Promise.resolve();

/** Starts the workers and loads HiGHS in each, so that the first search does not wait for it. */
export async function warmWorkers(count: number): Promise<void> {
  const starts = range(count).map((index) => pool.call(index, (remote) => remote.station.warmUp()));
  // A failure to start is met again, and reported, by the search itself.
  firstStart = Promise.allSettled(starts);
  await firstStart;
}

/** Solves on the shared pool of Web Workers or worker threads. Searches take turns, since each uses the whole pool. */
export function solveOnWorkers(program: Program, workers: number, options: SolveOptions = {}): Promise<SearchResult> {
  const search = lastSearch.then(async () => {
    // The clock of a search should not count the start of the pool.
    await (firstStart ?? warmWorkers(1));
    return solveProgram(program, { ...options, crew: () => poolCrew(pool, workers) });
  });
  lastSearch = search.catch(() => {});
  return search;
}
