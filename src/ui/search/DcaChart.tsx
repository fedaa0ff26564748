import { extent, line, scaleLinear } from 'd3';
import { useState } from 'react';
import type { DcaRun } from '../../solvers/search/trace.ts';
import { Chart, formatNumber, type Size, XAxis, YAxis } from '../widgets/Chart.tsx';
import { Pager } from '../widgets/controls.tsx';
import type { Run } from './runner.ts';

const ENDINGS = {
  binary: 'ended binary',
  fractional: 'stopped at a fractional point',
  failed: 'its subproblem failed',
};

function Plot({ dca: { iterates }, size }: { dca: DcaRun; size: Size }) {
  const [low = 0, high = 1] = extent(iterates, ({ objective }) => objective);
  const margin = (high - low || Math.abs(high) || 1) * 0.12;
  const y = scaleLinear([low - margin, high + margin], [size.height - 18, 4]);
  const left = 12 + 6 * Math.max(...y.ticks(3).map((tick) => formatNumber(tick).length));
  const x = scaleLinear([0.5, iterates.length + 0.5], [left, size.width - 30]);
  const penalties = scaleLinear([0, Math.max(...iterates.map(({ penalty }) => penalty)) || 1], [size.height - 18, 10]);
  const bar = Math.min(18, (x(1) - x(0)) * 0.6);
  return (
    <svg {...size} role="img" aria-label="DCA’s objective and penalty at each iteration">
      <YAxis scale={y} left={left} right={size.width - 30} ticks={3} />
      <XAxis scale={x} y={size.height - 4} whole />
      {penalties.domain().map((value) => (
        <text key={value} className="tick" x={size.width - 26} y={penalties(value)} dy="0.32em">
          {formatNumber(value, 2)}
        </text>
      ))}
      {iterates.map(({ penalty }, index) => (
        <rect
          key={index}
          className="penalty"
          x={x(index + 1) - bar / 2}
          width={bar}
          y={penalties(penalty)}
          height={penalties(0) - penalties(penalty)}
        />
      ))}
      <path
        className="line DCA"
        d={line()(iterates.map(({ objective }, index) => [x(index + 1), y(objective)])) ?? ''}
      />
      {iterates.map(({ objective, penalty, t, penalized, repairs }, index) => (
        <circle
          key={index}
          className={repairs > (iterates[index - 1]?.repairs ?? 0) ? 'iterate repaired' : 'iterate'}
          cx={x(index + 1)}
          cy={y(objective)}
          r={3}
        >
          <title>{`objective ${formatNumber(objective)}, penalty ${formatNumber(penalty, 3)}, t ${formatNumber(t, 3)}, penalised ${formatNumber(penalized)}, ${repairs} fixed by repair`}</title>
        </circle>
      ))}
    </svg>
  );
}

/** Shows the run that the user turned to, else the selected node's, else the first. */
export function DcaChart({ run, count, selectedNode }: { run: Run; count: number; selectedNode?: number }) {
  const { runs, nodes } = run.trace;
  const [turned, setTurned] = useState<{ index: number; runs: DcaRun[]; selectedNode?: number }>();
  const ofNode = selectedNode === undefined ? 0 : runs.findIndex(({ node }) => node === nodes[selectedNode].id);
  const index = Math.min(
    count - 1,
    turned?.runs === runs && turned.selectedNode === selectedNode ? turned.index : Math.max(0, ofNode),
  );
  const dca = runs[index];
  const footer = dca && (
    <>
      <span>
        <i className="key DCA" /> objective
      </span>
      <span>
        <i className="key penalty" /> penalty
      </span>
      <span>
        from {dca.from === 'random' ? 'a random point' : dca.node ? 'a node' : 'the root'}, {ENDINGS[dca.outcome]}
      </span>
    </>
  );
  return (
    <Chart
      title="DCA"
      footer={footer ?? '\u00a0'}
      tools={
        <Pager
          noun="Run"
          page={index}
          pages={count}
          onChange={(own) => setTurned({ index: own, runs, selectedNode })}
        />
      }
    >
      {(size) =>
        dca?.iterates.length ? (
          <Plot dca={dca} size={size} />
        ) : (
          <p className="empty">{dca ? 'No iterate.' : 'DCA has not run.'}</p>
        )
      }
    </Chart>
  );
}
