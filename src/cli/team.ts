import { Worker } from 'node:worker_threads';
import { inOrder } from '../workers/ordered.ts';
import { WorkerPool } from '../workers/pool.ts';
import { nodeThread } from '../workers/threads.ts';
import { JOBS, type Jobs } from './jobs.ts';

/** Work that ends sooner than this is done before another thread could have loaded its models. */
const ALONE_MS = 150;

/**
 * Does `work` on each input, in order, on up to `size` threads. This thread is one of them, and starts alone unless the
 * work `isLarge`. Each thread is first given `setUp`.
 */
export async function* onTeam<Input, Output>(
  inputs: AsyncIterable<Input> | Iterable<Input>,
  { size, isLarge }: { size: number; isLarge: boolean },
  setUp: (jobs: Jobs) => Promise<void>,
  work: (jobs: Jobs, input: Input) => Promise<Output>,
): AsyncGenerator<Output> {
  const pool = new WorkerPool<Jobs>(() => nodeThread(new Worker(new URL('worker.js', import.meta.url))));
  const ready = new WeakSet<object>();
  let [busy, finished] = [0, 0];
  let own: Promise<unknown> = setUp(JOBS);
  const here = async (input: Input) => {
    // Between its own turns this thread must hear from the others, and feed them.
    await new Promise(setImmediate);
    const started = performance.now();
    const output = await work(JOBS, input);
    // The first turn is mostly the loading of models.
    if (finished++ > 0) busy += performance.now() - started;
    return output;
  };
  try {
    yield* inOrder(
      inputs,
      () => (isLarge || busy > ALONE_MS ? size : 1),
      (input, lane) => {
        if (lane === 0) return (own = own.then(() => here(input))) as Promise<Output>;
        return pool.call(lane, async (remote, thread) => {
          const jobs = remote as unknown as Jobs;
          const first = ready.has(thread) ? undefined : setUp(jobs);
          ready.add(thread);
          return (await Promise.all([first, work(jobs, input)]))[1];
        });
      },
    );
  } finally {
    pool.close();
  }
}
