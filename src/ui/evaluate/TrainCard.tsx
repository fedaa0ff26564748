import { proxy } from 'comlink';
import { Download, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { messageOf } from '../../base/errors.ts';
import type { Progress } from '../../train/progress.ts';
import { onShelf, onTrainer } from '../engine/client.ts';
import { attempt } from '../state/notices.ts';
import { forgetModel, keepModel, type OwnModel, useOwnModels } from '../state/own-models.ts';
import { currentWorkspace } from '../state/store.ts';
import { FileButton, IconButton, Message, Select } from '../widgets/controls.tsx';
import { download } from '../widgets/files.ts';
import { useLab } from './lab.ts';

/** Training keeps every tree in memory. The command has no such limit. */
const MOST_PAIRS = 10_000;

type Trained = Pick<OwnModel, 'bytes' | 'lang'> & { notes: string[] };

function freeName(wanted: string): string {
  const taken = new Set(useOwnModels.getState().models.map(({ name }) => name));
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted} ${copy}`;
  return name;
}

export function TrainCard() {
  const corpus = useLab((lab) => lab.corpus);
  const encoding = useLab(({ attempt: own }) => own?.encoding ?? 'utf-8');
  const models = useOwnModels((state) => state.models);
  const [loss, setLoss] = useState<'word' | 'bigram'>('word');
  const [state, setState] = useState<{
    running?: { stage: string; done: number; controller: AbortController };
    error?: string;
    notes?: string[];
  }>({});
  const train = async (
    kind: OwnModel['kind'],
    source: string,
    work: (progress: Progress, signal: AbortSignal) => Promise<Trained>,
  ) => {
    const controller = new AbortController();
    let hasEnded = false;
    const progress: Progress = (stage, done) => hasEnded || setState({ running: { stage, done, controller } });
    progress('Starting', 0);
    try {
      const { notes, ...trained } = await work(proxy(progress), controller.signal).finally(() => (hasEnded = true));
      await keepModel({
        ...trained,
        kind,
        name: freeName(`${kind} from ${source.replace(/(?:\.\w{2,6})+$| \(.*/, '').slice(0, 24)}`),
      });
      setState({ notes: [...notes, 'It is now in the grid, and among the workbench’s models.'] });
    } catch (error) {
      setState(controller.signal.aborted ? {} : { error: messageOf(error) });
    }
  };
  const trainTrigram = (files: File[]) =>
    train('trigram', files[0].name, (progress, signal) =>
      onTrainer((engine) => engine.trainTrigram(files, encoding, currentWorkspace().lang, progress), { signal }),
    );
  const trainSubtree = () =>
    corpus &&
    train('subtree', corpus.name, async (progress, signal) => {
      const pairs = await onShelf((engine) => engine.slice(0, MOST_PAIRS));
      const trained = await onTrainer((engine) => engine.trainSubtree(pairs, corpus.lang, { loss }, progress), {
        signal,
      });
      const sample =
        corpus.size > MOST_PAIRS
          ? [`Only the first ${MOST_PAIRS.toLocaleString('en')} pairs were used; the command takes more.`]
          : [];
      return { ...trained, notes: [...sample, ...trained.notes, 'Score it on other pairs than these.'] };
    });
  const { running, error, notes } = state;
  return (
    <section className="card padded stack" aria-label="Train">
      <h2>Train your own</h2>
      {running ? (
        <div className="row">
          <progress className="grows" aria-label={running.stage} value={running.done} /> {running.stage}
          <button onClick={() => running.controller.abort()}>Cancel</button>
        </div>
      ) : (
        <div className="row wraps">
          <FileButton multiple onFiles={trainTrigram}>
            Trigram model from text…
          </FileButton>
          <button disabled={!corpus} onClick={trainSubtree}>
            Subtree model from this corpus
          </button>
          <Select label="Loss" value={loss} options={['word', 'bigram']} onChange={setLoss} />
        </div>
      )}
      {error && <Message>{error}</Message>}
      {notes && <Message kind="note">{notes.join(' ')}</Message>}
      {models.map(({ id, name, bytes }) => (
        <div key={id} className="row">
          <span className="clip grows">{name}</span>
          <IconButton
            icon={Download}
            label={`Export “${name}”`}
            onClick={() => download(`${name.replace(/\W+/g, '-')}.bin`, bytes)}
          />
          <IconButton
            icon={Trash2}
            label={`Delete “${name}”`}
            onClick={() => confirm(`Delete “${name}” for good?`) && attempt(() => forgetModel(id))}
          />
        </div>
      ))}
    </section>
  );
}
