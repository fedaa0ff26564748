import { scaleLinear } from 'd3';
import { useMemo, useState } from 'react';
import type { Step } from '../../solvers/search/trace.ts';
import { Chart, formatNumber, formatTime, type Scale, type Size, XAxis, YAxis } from '../widgets/Chart.tsx';
import { Select } from '../widgets/controls.tsx';
import type { Run } from './runner.ts';

type Axis = 'at' | 'solved';
type Point = [x: number, y: number];

/** The corners of a staircase, with at most one for each column of pixels. */
function corners(steps: Step[], key: 'bound' | 'incumbent', xOf: (step: Step) => number, y: Scale): Point[] {
  const points: Point[] = [];
  for (const step of steps) {
    const value = step[key];
    if (value === null) continue;
    const x = Math.round(xOf(step));
    if (points.length > 1 && points[points.length - 1][0] === x) points.pop();
    points.push([x, Math.round(2 * y(value)) / 2]);
  }
  return points;
}

const staircase = (points: Point[]) => points.map(([x, y], index) => (index ? `H${x}V${y}` : `M${x} ${y}`)).join('');

function gapArea(bound: Point[], incumbent: Point[]): string {
  if (incumbent.length === 0 || bound.length === 0) return '';
  const from = Math.max(
    0,
    bound.findLastIndex(([x]) => x <= incumbent[0][0]),
  );
  const back = [[incumbent[0][0], bound[from][1]], ...bound.slice(from + 1)].toReversed();
  return `${staircase(incumbent)}${back.map(([x, y]) => `V${y}H${x}`).join('')}Z`;
}

/** The first incumbents can be so poor that they would flatten the rest, so the scale stops at a few times the first bound's gap. */
function rangeOf(runs: Run[]): [number, number] {
  const [bounds, incumbents] = (['bound', 'incumbent'] as const).map((key) =>
    runs.flatMap(({ trace: { steps } }) =>
      [steps.find((step) => step[key] !== null)?.[key] ?? [], steps.at(-1)?.[key] ?? []].flat(),
    ),
  );
  const core = [...bounds, ...runs.flatMap(({ trace }) => trace.steps.at(-1)?.incumbent ?? [])];
  if (core.length === 0) return [0, 1];
  const [low, high] = [Math.min(...core), Math.max(...core)];
  const reach = 3 * (high - low) || Math.max(1, Math.abs(high) * 0.1);
  const all = [...core, ...incumbents.map((value) => Math.max(low - reach, Math.min(high + reach, value)))];
  const margin = (Math.max(...all) - Math.min(...all) || reach) * 0.1;
  return [Math.min(...all) - margin, Math.max(...all) + margin];
}

function Plot({ run, pinned, cursor, axis, size }: { run: Run; pinned?: Run; cursor: number; axis: Axis; size: Size }) {
  const runs = useMemo(() => (pinned ? [run, pinned] : [run]), [run, pinned]);
  const y = useMemo(() => scaleLinear(rangeOf(runs), [size.height - 18, 4]).clamp(true), [runs, size]);
  const left = 12 + 6 * Math.max(...y.ticks(4).map((tick) => formatNumber(tick).length));
  const x = scaleLinear(
    [0, Math.max(...runs.map(({ trace }) => trace.steps.at(-1)?.[axis] ?? 0)) || 1],
    [left, size.width - 20],
  );
  const lines = (steps: Step[]) =>
    (['bound', 'incumbent'] as const).map((key) => corners(steps, key, (step) => x(step[axis]), y));
  const steps = run.trace.steps.slice(0, cursor);
  const [bound, incumbent] = lines(steps);
  return (
    <svg {...size} role="img" aria-label="The bound and the incumbent closing on each other">
      <YAxis scale={y} left={left} right={size.width - 8} />
      <XAxis
        scale={x}
        y={size.height - 4}
        format={axis === 'at' ? formatTime : formatNumber}
        whole={axis === 'solved'}
      />
      {pinned &&
        lines(pinned.trace.steps).map((points, index) => (
          <path key={index} className="line pinned" d={staircase(points)} />
        ))}
      <path className="gap" d={gapArea(bound, incumbent)} />
      <path className="line bound" d={staircase(bound)} />
      <path className="line incumbent" d={staircase(incumbent)} />
      {steps.map(
        (step, index) =>
          step.source && (
            <path
              key={index}
              className={`found ${step.source}`}
              transform={`translate(${x(step[axis])} ${y(step.incumbent ?? 0)})`}
              d={step.source === 'DCA' ? 'M0-5.500 5.500 0 0 5.500-5.500 0Z' : 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0'}
            >
              <title>{`${formatNumber(step.incumbent ?? 0)}, found by ${step.source === 'relaxation' ? 'a relaxation' : step.source}`}</title>
            </path>
          ),
      )}
    </svg>
  );
}

export function BoundsChart(props: { run: Run; pinned?: Run; cursor: number }) {
  const [axis, setAxis] = useState<Axis>('at');
  const { maximize, steps } = props.run.trace;
  const { bound = null, incumbent = null } = steps[props.cursor - 1] ?? {};
  const shown = (value: number | null) => (value === null ? '–' : formatNumber(value, 5));
  const footer = (
    <>
      <span>
        <i className="key bound" /> {maximize ? 'upper' : 'lower'} {shown(bound)}
      </span>
      <span>
        <i className="key incumbent" /> {maximize ? 'lower' : 'upper'} {shown(incumbent)}
      </span>
      <span>gap {bound === null || incumbent === null ? '–' : formatNumber(Math.abs(bound - incumbent), 2)}</span>
      <span>
        <b className="DCA">◆</b> DCA <b className="relaxation">●</b>{' '}
        {props.run.solving.solver === 'highs' ? 'HiGHS' : 'LP'}
      </span>
    </>
  );
  return (
    <Chart
      title="Bounds"
      footer={footer}
      tools={
        <Select
          label="Bounds by"
          bare
          value={axis}
          options={[
            ['at', 'by time'],
            ['solved', 'by node'],
          ]}
          onChange={setAxis}
        />
      }
    >
      {(size) => <Plot {...props} axis={axis} size={size} />}
    </Chart>
  );
}
