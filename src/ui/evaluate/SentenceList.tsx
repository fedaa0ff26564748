import { SquarePen } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { Run } from '../../evaluate/experiment.ts';
import { onShelf } from '../engine/client.ts';
import type { SentenceRow } from '../engine/corpus.ts';
import { useOwnModels } from '../state/own-models.ts';
import { IconButton, Pager, Select } from '../widgets/controls.tsx';
import { Difference } from '../widgets/Difference.tsx';
import { useAnswer } from '../widgets/hooks.ts';
import { openSentence } from '../workbench/actions.ts';
import type { Results } from './lab.ts';
import { rowOptions } from './ResultsTable.tsx';

const PAGE = 25;

/** With the row's model and the length of its output, so that the workbench shows the same. */
function open({ sentence, lengths }: SentenceRow, { system, length }: Run): void {
  if (typeof system === 'string') return openSentence(sentence);
  const weights = useOwnModels.getState().models.find(({ bytes }) => bytes === system.weights)?.id;
  const budget = { unit: 'tokens', min: lengths?.tokens, max: lengths?.tokens, preset: true } as const;
  openSentence(sentence, { model: system.model, weights, ...(length !== 'free' && { budget }) });
}

export function SentenceList({ results }: { results: Results }) {
  const { runs, summaries } = results;
  const [{ row: wanted, order, page }, setView] = useState({ row: 0, order: 'worst', page: 0 });
  const row = Math.min(wanted, runs.length - 1);
  const { value = [] } = useAnswer(
    useMemo(
      () => summaries && (() => onShelf((engine) => engine.sentences(row, order === 'worst', page * PAGE, PAGE))),
      [row, order, page, summaries],
    ),
  );
  return (
    <div className="stack">
      <div className="row wraps">
        <Select
          label="Row"
          value={String(row)}
          options={rowOptions(results)}
          onChange={(own) => setView({ row: Number(own), order, page: 0 })}
        />
        <Select
          label="Order"
          value={order}
          options={[
            ['worst', 'lowest F1 first'],
            ['best', 'highest F1 first'],
          ]}
          onChange={(own) => setView({ row, order: own, page: 0 })}
        />
        <Pager
          page={page}
          pages={Math.ceil(summaries[row].sentences / PAGE)}
          onChange={(own) => setView({ row, order, page: own })}
        />
      </div>
      <ol className="outputs">
        {value.map((own, index) => (
          <li key={index}>
            <b className="score">{own.f1.toFixed(0)}</b>
            <dl>
              <dt>Output{own.status !== 'optimal' && ` (${own.status})`}</dt>
              <dd>
                <Difference before={own.sentence} after={own.text} />
              </dd>
              <dt>Reference</dt>
              <dd className="prose">{own.references.join(' | ')}</dd>
            </dl>
            <IconButton
              icon={SquarePen}
              label={`Open line ${own.line} in the workbench`}
              onClick={() => open(own, runs[row])}
            />
          </li>
        ))}
      </ol>
    </div>
  );
}
