import type { Remote } from 'comlink';
import { create } from 'zustand';
import { range } from '../../base/collections.ts';
import { messageOf } from '../../base/errors.ts';
import { lengthName, type Run, type Summary } from '../../evaluate/experiment.ts';
import type { Columns } from '../../formats/corpus/record.ts';
import { inOrder } from '../../workers/ordered.ts';
import type { Thread } from '../../workers/pool.ts';
import { LANES, onLane, onShelf } from '../engine/client.ts';
import type { CorpusInfo } from '../engine/corpus.ts';
import type { Engine } from '../engine/worker.ts';
import { currentWorkspace } from '../state/store.ts';

export interface Results {
  runs: Run[];
  summaries: Summary[];
  /** The pairs scored so far. */
  done: number;
  state: 'running' | 'done' | 'cancelled';
  milliseconds: number;
}

interface Lab {
  /** The files last tried, with how they were read; `corpus` is the last that could be. */
  attempt?: { files: File[]; columns: Columns; encoding: string; names?: string[]; error?: string };
  corpus?: CorpusInfo & { name: string };
  isOpening: boolean;
  results?: Results;
  error?: string;
}

export const useLab = create<Lab>(() => ({ isOpening: false }));

export const titleOf = ({ name, detail, length }: Run): string =>
  [name, detail, lengthName(length)].filter(Boolean).join(', ');

let controller: AbortController | undefined;
export const cancel = (): void => controller?.abort();

export async function openCorpus(
  files: File[],
  columns: Columns = {},
  encoding = useLab.getState().attempt?.encoding ?? 'utf-8',
): Promise<void> {
  cancel();
  useLab.setState({ isOpening: true });
  const opened = await onShelf(async (engine) => engine.open(files, columns, encoding, currentWorkspace().lang)).catch(
    (error) => ({ message: messageOf(error), columns: undefined }),
  );
  const attempt = { files, columns, encoding, names: opened.columns };
  if ('message' in opened) return useLab.setState({ isOpening: false, attempt: { ...attempt, error: opened.message } });
  controller = undefined;
  useLab.setState({
    isOpening: false,
    attempt,
    corpus: { ...opened, name: files.map(({ name }) => name).join(' + ') },
    results: undefined,
    error: undefined,
  });
  // While the user sets up the grid, the lanes can load their models.
  for (const lane of range(LANES)) onLane(lane, (engine) => engine.warmUp(opened.lang)).catch(() => {});
}

/** Summing up takes longer as the scores pile up, so it waits this many times its own duration between turns. */
const SUMMARY_REST = 8;

export async function runExperiment(runs: Run[]): Promise<void> {
  const { size, lang } = useLab.getState().corpus as CorpusInfo;
  cancel();
  const own = (controller = new AbortController());
  const started = performance.now();
  const show = (change: Partial<Results>) =>
    controller === own &&
    useLab.setState(({ results }) => ({
      results: { ...(results as Results), ...change, milliseconds: performance.now() - started },
    }));
  useLab.setState({ results: { runs, summaries: [], done: 0, state: 'running', milliseconds: 0 }, error: undefined });

  const isSlow = runs.some(({ system }) => typeof system !== 'string' && system.solver !== 'exact');
  const batchSize = Math.max(1, Math.min(isSlow ? 4 : 50, Math.floor(size / LANES / 2)));
  const prepared = new WeakSet<Thread>();
  const score = async (start: number, lane: number) => {
    const pairs = await onShelf((engine) => engine.slice(start, start + batchSize));
    own.signal.throwIfAborted();
    const work = (engine: Remote<Engine>, thread: Thread) => {
      if (!prepared.has(thread)) void engine.setExperiment({ lang, runs });
      prepared.add(thread);
      return engine.scorePairs(pairs);
    };
    return { start, scores: await onLane(lane, work, { signal: own.signal, grace: 150 }) };
  };
  let nextSummary = started + 300;
  try {
    for await (const { start, scores } of inOrder(
      range(Math.ceil(size / batchSize)).map((batch) => batch * batchSize),
      () => LANES,
      score,
    )) {
      own.signal.throwIfAborted();
      void onShelf((engine) => engine.record(start, scores));
      show({ done: start + scores[0].length });
      if (performance.now() < nextSummary) continue;
      const asked = performance.now();
      nextSummary = Infinity;
      void onShelf((engine) => engine.summaries()).then(
        (summaries) => (
          show({ summaries }),
          (nextSummary = performance.now() + 500 + SUMMARY_REST * (performance.now() - asked))
        ),
      );
    }
  } catch (error) {
    if (!own.signal.aborted) useLab.setState({ error: messageOf(error) });
    own.abort();
  }
  const summaries = useLab.getState().results?.done ? await onShelf((engine) => engine.summaries()) : [];
  show({ summaries, state: own.signal.aborted ? 'cancelled' : 'done' });
}
