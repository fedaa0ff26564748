import { type Endpoint, type Remote, wrap } from 'comlink';

/** A running worker, whichever kind the platform has. */
export interface Thread {
  endpoint: Endpoint;
  /** Settles when the worker has died, with what is known of why. */
  death: Promise<string>;
  terminate(): void;
  /** Whether the worker keeps the process alive. */
  setBusy?(busy: boolean): void;
}

class WorkerDeath extends Error {}

interface Slot<Api> {
  thread: Thread;
  remote: Remote<Api>;
  /** Fails each call that is still unanswered. */
  calls: Set<(death: WorkerDeath) => void>;
}

export interface CallOptions {
  /** Once aborted, the call is not tried again, and its worker is replaced if it is still at it after `grace` ms. */
  signal?: AbortSignal;
  grace?: number;
}

const MOST_TRIES = 3;

/** Workers that start when first called. One that dies is replaced, and its calls are made again. */
export class WorkerPool<Api> {
  private readonly slots = new Map<number, Slot<Api>>();
  private readonly spawn: () => Thread;

  constructor(spawn: () => Thread) {
    this.spawn = spawn;
  }

  /** `action` is given the thread too, by which it can tell a replacement from the worker that it called before. */
  async call<T>(
    index: number,
    action: (remote: Remote<Api>, thread: Thread) => Promise<T>,
    options: CallOptions = {},
  ): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.attempt(index, action, options);
      } catch (error) {
        if (!(error instanceof WorkerDeath)) throw error;
        options.signal?.throwIfAborted();
        if (tries === MOST_TRIES)
          throw new Error(`A worker stopped ${MOST_TRIES} times: ${error.message}`, { cause: error });
      }
    }
  }

  close(): void {
    for (const [index, slot] of this.slots) this.retire(index, slot, 'the pool was closed');
  }

  private async attempt<T>(
    index: number,
    action: (remote: Remote<Api>, thread: Thread) => Promise<T>,
    { signal, grace = 0 }: CallOptions,
  ) {
    const slot = this.slots.get(index) ?? this.start(index);
    let fail!: (death: WorkerDeath) => void;
    const death = new Promise<never>((_, reject) => (fail = reject));
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onAbort = () => (timer = setTimeout(() => this.retire(index, slot, 'it was stopped'), grace));
    signal?.addEventListener('abort', onAbort);
    slot.calls.add(fail);
    slot.thread.setBusy?.(true);
    try {
      return await Promise.race([action(slot.remote, slot.thread), death]);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
      slot.calls.delete(fail);
      slot.thread.setBusy?.(slot.calls.size > 0);
    }
  }

  private start(index: number): Slot<Api> {
    const thread = this.spawn();
    const slot = { thread, remote: wrap<Api>(thread.endpoint), calls: new Set<(death: WorkerDeath) => void>() };
    this.slots.set(index, slot);
    void thread.death.then((cause) => this.retire(index, slot, cause));
    return slot;
  }

  private retire(index: number, slot: Slot<Api>, cause: string): void {
    if (this.slots.get(index) !== slot) return;
    this.slots.delete(index);
    slot.thread.terminate();
    for (const fail of slot.calls) fail(new WorkerDeath(cause));
  }
}
