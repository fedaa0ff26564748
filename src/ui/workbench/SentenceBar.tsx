import { SlidersHorizontal } from 'lucide-react';
import { readBytes } from '../../base/platform.ts';
import { english } from '../../languages/en/index.ts';
import { returnLoan, sendToDocuments } from '../documents/loans.ts';
import { attempt, notify } from '../state/notices.ts';
import { currentWorkspace, edit, useWorkspace } from '../state/store.ts';
import { openBeside } from '../state/storage.ts';
import { Pager, Select, TextArea } from '../widgets/controls.tsx';
import { Popover } from '../widgets/Popover.tsx';
import { LanguageSelect, ModelSelect } from '../widgets/Setup.tsx';
import { openSentence, setText } from './actions.ts';
import { useBench } from './bench.ts';
import { type Example, EXAMPLES } from './examples.ts';

/** The rule files that came with an example, and so can go with it. */
const exampleRules = new Set(EXAMPLES.flatMap(({ rules }) => rules ?? []));

async function openExample({ text, lang, settings, rules: own, preset }: Example): Promise<void> {
  const file = preset ? new TextDecoder().decode(await readBytes(english.presets[preset])) : own;
  const { [lang]: present, ...others } = currentWorkspace().rules;
  const isUsers = present !== undefined && !exampleRules.has(present) && present !== file;
  if (file) exampleRules.add(file);
  if (file && isUsers) {
    await openBeside(currentWorkspace());
    notify('This example has rules of its own. Yours are under Workspace → Recent work.');
  }
  const kept = file ?? (isUsers ? present : undefined);
  openSentence(text, {
    lang: 'auto',
    weights: undefined,
    rules: kept === undefined ? others : { ...others, [lang]: kept },
    ...settings,
  });
}

function ModelOptions() {
  const { labels, objective, smoothing } = useWorkspace((workspace) => workspace);
  return (
    <>
      <Select
        label="A 1 under a 2"
        value={labels}
        options={[
          ['nested', 'stays with its parent'],
          ['paper', 'is free, as in the paper'],
        ]}
        onChange={(own) => edit({ labels: own })}
      />
      <h2>Hybrid and probabilistic</h2>
      <Select
        label="Objective"
        value={objective}
        options={[
          ['log', 'log-probabilities'],
          ['printed', 'probabilities, as printed'],
        ]}
        onChange={(own) => edit({ objective: own })}
      />
      <Select
        label="Smoothing"
        value={smoothing}
        options={[
          ['kneser-ney', 'Kneser-Ney'],
          ['laplace', 'Laplace'],
        ]}
        onChange={(own) => edit({ smoothing: own })}
      />
    </>
  );
}

export function SentenceBar() {
  const text = useWorkspace((workspace) => workspace.text);
  const sentence = useWorkspace((workspace) => workspace.sentence);
  const count = useBench(({ view }) => view?.sentences.length ?? 0);
  const recognised = useBench(({ view }) => view?.language?.name);
  const code = useBench(({ view }) => view?.language?.code);
  const isOnLoan = useBench(({ loan }) => loan?.sentence === text);
  return (
    <div className="sentence-bar">
      <TextArea
        aria-label="Sentence"
        className="prose"
        lang={code}
        rows={1}
        placeholder="Type or paste a sentence in English or Chinese"
        value={text}
        onText={setText}
      />
      <div className="row wraps">
        <Popover label="Examples" menu>
          {EXAMPLES.map((example) => (
            <button key={example.title} onClick={() => attempt(() => openExample(example))}>
              {example.title}
            </button>
          ))}
        </Popover>
        <LanguageSelect recognised={recognised} />
        <ModelSelect />
        <Popover label="Model options" icon={SlidersHorizontal}>
          <ModelOptions />
        </Popover>
      </div>
      {count > 1 && (
        <div className="row wraps aside">
          The text has several sentences, and the workbench shows one at a time.
          <Pager
            noun="Sentence"
            page={Math.min(sentence, count - 1)}
            pages={count}
            onChange={(own) => edit({ sentence: own })}
          />
          <button onClick={() => sendToDocuments(text)}>Shorten them all in Documents</button>
        </div>
      )}
      {isOnLoan && (
        <div className="row wraps aside">
          This sentence is from your document.
          <button className="primary" onClick={returnLoan}>
            Take it back to the document
          </button>
        </div>
      )}
    </div>
  );
}
