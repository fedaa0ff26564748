import { proxy, type Remote } from 'comlink';
import { create } from 'zustand';
import { hardwareThreads } from '../../base/platform.ts';
import type { Workspace } from '../../formats/workspace.ts';
import { type CallOptions, type Thread, WorkerPool } from '../../workers/pool.ts';
import { webThread } from '../../workers/threads.ts';
import { modelsUsing, useOwnModels } from '../state/own-models.ts';
import type { Setup } from './tools.ts';
import type { Engine } from './worker.ts';

/** The bytes loaded, and to load, of each model file that is on its way. */
export const useDownloads = create<Record<string, [loaded: number, total: number]>>(() => ({}));

const pool = new WorkerPool<Engine>(() =>
  webThread(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name: 'engine' })),
);
const watched = new WeakSet<Thread>();

type Action<T> = (engine: Remote<Engine>, thread: Thread) => Promise<T>;

const caller =
  (index: number) =>
  <T>(action: Action<T>, options?: CallOptions): Promise<T> =>
    pool.call(
      index,
      (engine, thread) => {
        if (!watched.has(thread))
          void engine.watchDownloads(proxy((url, loaded, total) => useDownloads.setState({ [url]: [loaded, total] })));
        watched.add(thread);
        return action(engine, thread);
      },
      options,
    );

// Each kind of work has its own worker, so that a long one never holds up the workbench.
export const onBench = caller(0);
export const onDesk = caller(1);
export const onShelf = caller(2);
export const onTrainer = caller(3);
export const onLane = <T>(lane: number, action: Action<T>, options?: CallOptions): Promise<T> =>
  caller(4 + lane)(action, options);

/** Each lane holds its own copy of the models. */
export const LANES = Math.min(8, hardwareThreads());

export function setupOf({ lang, model, labels, objective, smoothing, rules, weights }: Workspace): Setup {
  const own = useOwnModels
    .getState()
    .models.find((candidate) => candidate.id === weights && modelsUsing(candidate).includes(model));
  return { lang, model, labels, objective, smoothing, rules, own };
}
