import { Download } from 'lucide-react';
import { useMemo, useState } from 'react';
import { flatRow, lengthName } from '../../evaluate/experiment.ts';
import type { Estimate } from '../../evaluate/statistics.ts';
import { writeCsv } from '../../formats/csv.ts';
import { onShelf } from '../engine/client.ts';
import { attempt } from '../state/notices.ts';
import { formatNumber } from '../widgets/Chart.tsx';
import { Select } from '../widgets/controls.tsx';
import { download, downloadCsv } from '../widgets/files.ts';
import { useAnswer } from '../widgets/hooks.ts';
import { Popover } from '../widgets/Popover.tsx';
import { type Results, titleOf, useLab } from './lab.ts';

export function Interval({ of: { mean, low, high }, digits }: { of: Estimate; digits: number }) {
  return (
    <>
      {mean.toFixed(digits)}{' '}
      <small>
        {low.toFixed(digits)}–{high.toFixed(digits)}
      </small>
    </>
  );
}

export const rowOptions = ({ runs }: Results) => runs.map((run, index) => [String(index), titleOf(run)] as const);

function Comparison({ results }: { results: Results }) {
  const { runs, summaries } = results;
  const [rows, setRows] = useState([0, runs.length - 1]);
  const [a, b] = rows.map((row) => Math.min(row, runs.length - 1));
  const [measure, setMeasure] = useState<'f1' | 'bleu'>('f1');
  const { value } = useAnswer(
    useMemo(() => summaries && (() => onShelf((engine) => engine.compare(a, b, measure))), [a, b, measure, summaries]),
  );
  const digits = measure === 'f1' ? 1 : 3;
  return (
    <div className="row wraps comparison" role="group" aria-label="Paired bootstrap">
      <Select
        label="Compare"
        value={String(a)}
        options={rowOptions(results)}
        onChange={(row) => setRows([Number(row), b])}
      />
      <Select
        label="with"
        value={String(b)}
        options={rowOptions(results)}
        onChange={(row) => setRows([a, Number(row)])}
      />
      <Select
        label="on"
        value={measure}
        options={[
          ['f1', 'F1'],
          ['bleu', 'BLEU'],
        ]}
        onChange={setMeasure}
      />
      {value && (
        <output>
          <b>
            {value.mean > 0 && '+'}
            {value.mean.toFixed(digits)}
          </b>{' '}
          (95%: {value.low.toFixed(digits)} to {value.high.toFixed(digits)}), p{' '}
          {value.p < 0.002 ? '< 0.002' : `= ${formatNumber(value.p, 2)}`}
        </output>
      )}
    </div>
  );
}

export function ResultsTable({ results }: { results: Results }) {
  const { runs, summaries } = results;
  const countsChars = useLab(({ corpus }) => corpus?.lang === 'zh');
  const rows = () => summaries.map((summary, index) => flatRow(runs[index], summary));
  return (
    <div className="stack">
      <div className="scrolls" tabIndex={0} role="group" aria-label="Scores">
        <table className="numbers">
          <thead>
            <tr>
              {[
                'System',
                'Length',
                'F1',
                'Precision',
                'Recall',
                'BLEU',
                ...(countsChars ? ['Word BLEU'] : []),
                'Rate achieved',
                'Infeasible',
                'ms each',
              ].map((title) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {summaries.map((own, index) => {
              const { name, detail, length, system } = runs[index];
              return (
                <tr key={index} className={typeof system === 'string' ? 'baseline' : undefined}>
                  <th scope="row">
                    {name} <small>{detail}</small>
                  </th>
                  <td>{lengthName(length)}</td>
                  {[own.f1, own.precision, own.recall, own.bleu, ...(countsChars ? [own.wordBleu] : []), own.rate].map(
                    (estimate, column) => (
                      <td key={column}>
                        <Interval of={estimate} digits={column < 3 ? 1 : 2} />
                      </td>
                    ),
                  )}
                  <td>
                    {own.infeasible}
                    {own.refused > 0 && <small> and {own.refused} refused</small>}
                  </td>
                  <td>{typeof system === 'string' ? '–' : formatNumber(own.milliseconds, 2)}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <div className="row">
        <p className="muted grows">
          Means over sentences, with 95% bootstrap intervals. An infeasible sentence is scored by its nearest
          compression. Times include parsing.
        </p>
        <Popover label="Export results" icon={Download} menu>
          <button onClick={() => downloadCsv('results.csv', writeCsv(rows()))}>Table as CSV</button>
          <button onClick={() => download('results.json', JSON.stringify({ rows: rows() }, null, 2))}>
            Table as JSON
          </button>
          <button
            onClick={() =>
              attempt(async () =>
                downloadCsv('sentences.csv', await onShelf((engine) => engine.sentencesCsv(runs.map(titleOf)))),
              )
            }
          >
            Every output as CSV
          </button>
        </Popover>
      </div>
      <Comparison results={results} />
    </div>
  );
}
