import { scaleLinear } from 'd3';
import { useState } from 'react';
import { lengthName } from '../../evaluate/experiment.ts';
import { Chart, type Size, XAxis } from '../widgets/Chart.tsx';
import { Select } from '../widgets/controls.tsx';
import type { Results } from './lab.ts';
import { systemOf } from './PaperTables.tsx';

const ROW = 26;

function Plot({
  results: { runs, summaries },
  byLength,
  width,
}: { results: Results; byLength: boolean } & Pick<Size, 'width'>) {
  const rows = runs.map((run, index) => {
    const [system, length] = [systemOf(run), lengthName(run.length)];
    return {
      group: byLength ? length : system,
      name: byLength ? system : length,
      isBaseline: typeof run.system === 'string',
      ...summaries[index],
    };
  });
  const groups = [...new Set(rows.map(({ group }) => group))];
  const lines = groups.flatMap((group) => [group, ...rows.filter((row) => row.group === group)]);
  const left = Math.min(width / 2.5, 24 + 6.2 * Math.max(...rows.map(({ name }) => name.length)));
  const x = scaleLinear([0, 100], [left, width - 14]);
  const height = ROW * lines.length + 24;
  return (
    <svg width={width} height={height} role="img" aria-label="A box plot of the sentences’ F1 for each row">
      {x.ticks(10).map((tick) => (
        <line key={tick} className="grid" x1={x(tick)} x2={x(tick)} y2={height - 20} />
      ))}
      <XAxis scale={x} y={height - 5} />
      {lines.map((own, index) => (
        <g
          key={index}
          transform={`translate(0 ${ROW * (index + 0.5)})`}
          className={typeof own !== 'string' && own.isBaseline ? 'box baseline' : 'box'}
        >
          {typeof own === 'string' ? (
            <text className="heading" dy="0.6em">
              {own}
            </text>
          ) : (
            <>
              <title>{`median ${own.box.quartiles[1].toFixed(1)}, mean ${own.f1.mean.toFixed(1)}`}</title>
              <text className="tick end" x={left - 10} dy="0.32em">
                {own.name}
              </text>
              <path className="whiskers" d={`M${x(own.box.whiskers[0])} -4v8m0 -4H${x(own.box.whiskers[1])}m0 -4v8`} />
              <rect
                x={x(own.box.quartiles[0])}
                width={x(own.box.quartiles[2]) - x(own.box.quartiles[0])}
                y={-8}
                height={16}
                rx={2}
              />
              <path className="median" d={`M${x(own.box.quartiles[1])} -8v16`} />
              <path className="mean" d={`M${x(own.f1.mean)} -3.500l3.500 3.500l-3.500 3.500l-3.500 -3.500z`} />
              <path className="outliers" d={own.box.outliers.map((value) => `M${x(value)} 0h0`).join('')} />
            </>
          )}
        </g>
      ))}
    </svg>
  );
}

export function BoxPlots({ results }: { results: Results }) {
  const [grouping, setGrouping] = useState('length');
  const tools = (
    <Select
      label="Compare"
      value={grouping}
      options={[
        ['length', 'systems at each length (Figure 4)'],
        ['system', 'lengths for each system (Figure 5)'],
      ]}
      onChange={setGrouping}
    />
  );
  return (
    <div className="boxes">
      <Chart
        title="F1 by sentence"
        tools={tools}
        footer="Boxes span the quartiles, the bar is the median, and the diamond the mean."
      >
        {({ width }) => <Plot results={results} byLength={grouping === 'length'} width={width} />}
      </Chart>
    </div>
  );
}
