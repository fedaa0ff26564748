import type { MessagePort, Worker as NodeWorker } from 'node:worker_threads';
import { type Endpoint, expose } from 'comlink';
import { messageOf } from '../base/errors.ts';
import { nodeModule } from '../base/platform.ts';
import type { Thread } from './pool.ts';

/** Node's ports are event emitters, and comlink expects event targets. It never removes the listeners of a worker. */
function nodeEndpoint(port: MessagePort | NodeWorker): Endpoint {
  return {
    postMessage: (message, transfer) => port.postMessage(message, transfer as never),
    addEventListener: (_, listener) =>
      void port.on('message', (data) => (listener as EventListener)({ data } as MessageEvent)),
    removeEventListener: () => {},
  };
}

export function nodeThread(worker: NodeWorker): Thread {
  return {
    endpoint: nodeEndpoint(worker),
    death: new Promise((resolve) => {
      worker.on('error', (error) => resolve(messageOf(error)));
      worker.on('exit', (code) => resolve(`it exited with code ${code}`));
    }),
    terminate: () => void worker.terminate(),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
  };
}

export function webThread(worker: Worker): Thread {
  return {
    endpoint: worker,
    death: new Promise((resolve) => {
      worker.addEventListener('error', (event) => resolve(event.message || 'its script could not be loaded'));
      // No event tells of a Web Worker's end, but the lock that it holds for life comes free.
      worker.addEventListener(
        'message',
        ({ data }) => data?.lock && void navigator.locks.request(data.lock, () => resolve('it ended')),
      );
    }),
    terminate: () => worker.terminate(),
  };
}

/** Called in a worker: offers `api` to the pool that started it. */
export function serve(api: object): void {
  const parent = nodeModule?.('node:worker_threads').parentPort;
  expose(api, parent ? nodeEndpoint(parent) : undefined);
  if (parent || !navigator.locks) return;
  const lock = `secateur-${crypto.randomUUID()}`;
  navigator.locks.request(lock, () => new Promise(() => postMessage({ lock }))).catch(() => {});
}
