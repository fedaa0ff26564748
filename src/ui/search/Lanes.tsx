import { scaleLinear } from 'd3';
import { useMemo } from 'react';
import { range } from '../../base/collections.ts';
import type { Step } from '../../solvers/search/trace.ts';
import { Chart, formatTime, type Size, XAxis } from '../widgets/Chart.tsx';
import { Layer } from './layers.ts';
import type { Run } from './runner.ts';

const LEFT = 20;

function Plot({ run, step, size }: { run: Run; step?: Step; size: Size }) {
  const { workers } = run.trace;
  const lane = Math.min(44, (size.height - 20) / workers);
  const { x, layers } = useMemo(() => {
    const { nodes, runs, steps } = run.trace;
    const scale = scaleLinear([0, steps.at(-1)?.at || 1], [LEFT, size.width - 20]);
    const layerOf = (events: { worker: number; start: number; end: number }[]) => {
      const layer = new Layer();
      events.forEach(({ worker, start, end }, index) => {
        const [from, to] = [Math.round(scale(start)), Math.round(scale(end))];
        const y = Math.round((worker + 0.5) * lane);
        if (worker >= 0) layer.add(index, from, y, Math.max(from + 1, to - 1), y);
      });
      return layer;
    };
    return { x: scale, layers: [layerOf(nodes), layerOf(runs)] };
  }, [run, size, lane]);
  return (
    <svg {...size} role="img" aria-label="What each worker did, over time">
      {range(workers).map((worker) => (
        <g key={worker} transform={`translate(0 ${Math.round((worker + 0.5) * lane)})`}>
          <line className="lane" x1={LEFT} x2={size.width - 20} strokeWidth={lane * 0.7} />
          {lane >= 9 && (
            <text className="tick end" x={LEFT - 6} dy="0.32em">
              {worker + 1}
            </text>
          )}
        </g>
      ))}
      <path className="work bound" strokeWidth={lane * 0.7} d={layers[0].upTo(step?.nodes ?? 0)} />
      <path className="work DCA" strokeWidth={lane * 0.7} d={layers[1].upTo(step?.runs ?? 0)} />
      <XAxis scale={x} y={size.height - 4} format={formatTime} />
    </svg>
  );
}

export function Lanes(props: { run: Run; step?: Step }) {
  const footer = (
    <>
      <span>
        <i className="key bound" /> relaxation
      </span>
      <span>
        <i className="key DCA" /> DCA
      </span>
    </>
  );
  return (
    <Chart title="Workers" footer={footer}>
      {(size) => <Plot {...props} size={size} />}
    </Chart>
  );
}
