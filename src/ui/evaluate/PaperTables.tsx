import { Fragment } from 'react';
import { lengthName, type Run } from '../../evaluate/experiment.ts';
import { summarizeRatings } from '../../evaluate/ratings.ts';
import { formatNumber } from '../widgets/Chart.tsx';
import { type Results, titleOf } from './lab.ts';
import { REFERENCE, useRatings } from './ratings.ts';
import { Interval } from './ResultsTable.tsx';

export const systemOf = ({ name, detail }: Run): string => [name, detail].filter(Boolean).join(', ');

export const spread = (own?: { mean: number; deviation: number }): string =>
  own ? `${own.mean.toFixed(2)} ± ${own.deviation.toFixed(2)}` : '–';

/** Systems down the side and lengths across the top. */
function Table3({ results: { runs, summaries } }: { results: Results }) {
  const lengths = [...new Set(runs.filter(({ system }) => typeof system !== 'string').map(({ length }) => length))];
  return (
    <table className="numbers">
      <caption>As Niu et al., Table 3</caption>
      <thead>
        <tr>
          <th rowSpan={2}>System</th>
          {lengths.map((length) => (
            <th key={length} colSpan={3} className="group">
              {lengthName(length)}
            </th>
          ))}
        </tr>
        <tr>
          {lengths.flatMap((length) => ['F1', 'Rate', 'ms'].map((title) => <th key={length + title}>{title}</th>))}
        </tr>
      </thead>
      <tbody>
        {[...new Set(runs.map(systemOf))].map((system) => (
          <tr key={system} className={system === 'keep-all' || system === 'first-k' ? 'baseline' : undefined}>
            <th scope="row">{system}</th>
            {lengths.map((length) => {
              const own =
                summaries[
                  runs.findIndex(
                    (run) => systemOf(run) === system && (run.length === length || run.system === 'keep-all'),
                  )
                ];
              return (
                <Fragment key={length}>
                  <td>{own ? <Interval of={own.f1} digits={1} /> : '–'}</td>
                  <td>{own?.rate.mean.toFixed(2) ?? '–'}</td>
                  <td>{own?.milliseconds ? formatNumber(own.milliseconds, 2) : '–'}</td>
                </Fragment>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Table1({ results: { runs, summaries } }: { results: Results }) {
  const rated = summarizeRatings(useRatings(({ ratings }) => ratings));
  const manual = (system: string) => {
    const own = rated.find((summary) => summary.system === system);
    return [own?.importance, own?.grammaticality].map((criterion, index) => <td key={index}>{spread(criterion)}</td>);
  };
  return (
    <table className="numbers">
      <caption>As Wang et al., Table 1. The first two columns come from the ratings under Rate.</caption>
      <thead>
        <tr>
          {['System', 'Importance', 'Grammaticality', 'Rate', 'BLEU', 'ms each'].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">{REFERENCE}</th>
          {manual(REFERENCE)}
          <td>{summaries[0].goldRate.toFixed(2)}</td>
          <td>–</td>
          <td>–</td>
        </tr>
        {summaries.map((own, index) => (
          <tr key={index} className={typeof runs[index].system === 'string' ? 'baseline' : undefined}>
            <th scope="row">{titleOf(runs[index])}</th>
            {manual(titleOf(runs[index]))}
            <td>
              <Interval of={own.rate} digits={2} />
            </td>
            <td>
              <Interval of={own.bleu} digits={3} />
            </td>
            <td>{own.milliseconds ? formatNumber(own.milliseconds, 2) : '–'}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function PaperTables({ results }: { results: Results }) {
  return (
    <div className="stack loose">
      <Table3 results={results} />
      <Table1 results={results} />
    </div>
  );
}
