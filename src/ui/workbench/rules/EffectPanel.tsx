import { useMemo, useState } from 'react';
import { create } from 'zustand';
import { counted } from '../../../base/collections.ts';
import { linesOf } from '../../../formats/lines.ts';
import { onDesk, setupOf } from '../../engine/client.ts';
import { edit, useWorkspace } from '../../state/store.ts';
import { Message, Select, TextArea } from '../../widgets/controls.tsx';
import { Difference } from '../../widgets/Difference.tsx';
import { useAnswer } from '../../widgets/hooks.ts';
import { openSentence } from '../actions.ts';
import { useBench } from '../bench.ts';
import { EXAMPLES } from '../examples.ts';

const MOST_SENTENCES = 2_000;
const MOST_SHOWN = 100;

/** For each language, the rules to compare with, where they are not the default ones. */
const useBaselines = create<Record<string, string>>(() => ({}));

export function EffectPanel() {
  const workspace = useWorkspace((own) => own);
  const code = useBench(({ view }) => view?.language?.code ?? 'en');
  const defaults = useBench(({ view }) => view?.language?.defaultRules);
  const hasProblems = useBench(({ view }) => (view?.ruleProblems.length ?? 0) > 0);
  const baseline = useBaselines((baselines) => baselines[code]) ?? defaults;
  const rules = workspace.rules[code] ?? defaults;
  const [rate, setRate] = useState('');
  const own = useMemo(() => linesOf(workspace.sentences).filter((line) => line.trim()), [workspace.sentences]);
  const sentences = useMemo(
    () =>
      own.length ? own.slice(0, MOST_SENTENCES) : EXAMPLES.filter(({ lang }) => lang === code).map(({ text }) => text),
    [own, code],
  );
  const question = useMemo(() => {
    if (baseline === undefined || rules === undefined || rules === baseline || hasProblems) return undefined;
    return () =>
      onDesk((engine) =>
        engine.compareRules(setupOf(workspace), code, sentences, [baseline, rules], rate ? { rate: Number(rate) } : {}),
      );
  }, [workspace, code, sentences, baseline, rules, rate, hasProblems]);
  const { value, error, isPending } = useAnswer(question, 150);
  const since = baseline === defaults ? 'the default rules' : 'the baseline';
  return (
    <div className="stack">
      <TextArea
        aria-label="Your sentences"
        rows={2}
        placeholder="Your own sentences, one a line. Left empty, the examples are used."
        value={workspace.sentences}
        onText={(text) => edit({ sentences: text }, 'sentences')}
      />
      {own.length > MOST_SENTENCES && (
        <Message>
          Only the first {MOST_SENTENCES.toLocaleString('en')} sentences are compared. The Evaluate tab takes more.
        </Message>
      )}
      <div className="row wraps">
        <Select
          label="Length"
          value={rate}
          options={[
            ['', 'free'],
            ['0.5', '50%'],
            ['0.7', '70%'],
            ['0.9', '90%'],
          ]}
          onChange={setRate}
        />
        <button disabled={rules === baseline} onClick={() => useBaselines.setState({ [code]: rules })}>
          Make these rules the baseline
        </button>
      </div>
      {error && <Message>{error}</Message>}
      <p role="status" className="muted">
        {hasProblems
          ? 'Mend the errors in the rules to see their effect.'
          : value
            ? `${value.changes.length} of ${counted(sentences.length, 'output')} changed since ${since}.${value.refused ? ` ${value.refused} could not be compressed.` : ''}`
            : isPending
              ? 'Comparing…'
              : `Edit the rules to see which outputs change from those of ${since}.`}
      </p>
      <ul className="choices" aria-busy={isPending}>
        {value?.changes.slice(0, MOST_SHOWN).map(({ sentence, before, after }, index) => (
          <li key={index}>
            <button title={`Open: ${sentence}`} onClick={() => openSentence(sentence)}>
              <Difference before={before} after={after} />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
