import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { range } from '../base/collections.ts';
import { forSeeds } from '../testing/random.ts';
import { inOrder } from './ordered.ts';
import { WorkerPool } from './pool.ts';
import { nodeThread } from './threads.ts';

const SCRIPT = `
  import { workerData as birth } from 'node:worker_threads';
  import { serve } from '${new URL('../../lib/workers/threads.js', import.meta.url)}';
  serve({ birth: () => birth, dieIfBornBefore: (limit) => (birth < limit ? process.exit(3) : birth), spin() { for (;;); } });`;

function newPool() {
  let births = 0;
  return new WorkerPool(() =>
    nodeThread(new Worker(new URL(`data:text/javascript,${encodeURIComponent(SCRIPT)}`), { workerData: births++ })),
  );
}

test('a worker that dies is replaced, and its call is made again, but not for ever', async () => {
  const pool = newPool();
  expect(await pool.call(0, (remote) => remote.dieIfBornBefore(1))).toBe(1);
  await expect(pool.call(0, (remote) => remote.dieIfBornBefore(99))).rejects.toThrow(
    /stopped 3 times: it exited with code 3/,
  );
  pool.close();
});

test('an aborted call that will not end costs its worker', async () => {
  const pool = newPool();
  await expect(pool.call(0, (remote) => remote.spin(), { signal: AbortSignal.timeout(50) })).rejects.toThrow(/timeout/);
  expect(await pool.call(0, (remote) => remote.birth())).toBe(1);
  pool.close();
});

test('results come in order, with a bounded number under way', () =>
  forSeeds(20, async (random) => {
    let [running, most] = [0, 0];
    const work = async (input) => {
      most = Math.max(most, ++running);
      while (random() < 0.7) await new Promise(setImmediate);
      running--;
      return input;
    };
    const results = [];
    for await (const result of inOrder(range(60), () => 3, work)) results.push(result);
    expect(results).toEqual(range(60));
    expect(most).toBeLessThanOrEqual(6);
  }));
