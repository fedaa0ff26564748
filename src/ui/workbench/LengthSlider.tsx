import { extent, line, scaleLinear } from 'd3';
import type { PointerEvent } from 'react';
import { type Unit, UNIT_NOUNS, UNITS } from '../../text/length.ts';
import type { Optimized } from '../engine/view.ts';
import { edit, useWorkspace } from '../state/store.ts';
import { NumberField, Select } from '../widgets/controls.tsx';
import { useSize } from '../widgets/hooks.ts';
import { useBench, useShown } from './bench.ts';
import type { Budget, Shown } from './shown.ts';

const THUMB = 16;
const CURVE_HEIGHT = 34;

const setBudget = (change: Partial<Budget>) =>
  edit(({ budget: { unit, min, max } }) => ({ budget: { unit, min, max, ...change } }), 'budget');

function Track({ optimized, shown, budget }: { optimized: Optimized; shown: Shown; budget: Budget }) {
  const [ref, { width }] = useSize<HTMLDivElement>();
  const { unit, whole } = optimized;
  const longest = Math.max(1, whole[unit]);
  const length = shown.lengths[unit];
  const isAuto = budget.min === undefined && budget.max === undefined;
  const [low, high] = [
    Math.min(budget.min ?? 0, longest),
    Math.min(budget.max ?? (isAuto ? length : longest), longest),
  ];
  const x = scaleLinear([0, longest], [THUMB / 2, width - THUMB / 2]).clamp(true);
  const y = scaleLinear(extent(optimized.curve, ({ objective }) => objective) as [number, number], [
    CURVE_HEIGHT - 5,
    5,
  ]);
  const chosen = optimized.curve.findLast((point) => point.length <= length);
  // One thumb pushes the other, so the slider alone can never cross the bounds.
  const setLow = (min: number) =>
    setBudget({ min: min || undefined, max: budget.max === undefined ? undefined : Math.max(min, budget.max) });
  const setHigh = (value: number) =>
    setBudget({
      max: Math.max(1, value),
      min: budget.min === undefined ? undefined : Math.min(Math.max(1, value), budget.min),
    });
  const pointAt = (event: PointerEvent<HTMLDivElement>) =>
    Math.round(x.invert(event.clientX - event.currentTarget.getBoundingClientRect().left));
  const press = (event: PointerEvent<HTMLDivElement>) => {
    if (event.target instanceof HTMLInputElement) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    (pointAt(event) < low ? setLow : setHigh)(pointAt(event));
  };
  const drag = (event: PointerEvent<HTMLDivElement>) =>
    event.currentTarget.hasPointerCapture(event.pointerId) &&
    (pointAt(event) <= low && low < high ? setLow : setHigh)(pointAt(event));
  const thumb = (label: string, value: number, set: (value: number) => void) => (
    <input
      type="range"
      aria-label={`${label} length`}
      aria-valuetext={`${value} ${UNIT_NOUNS[unit]}s`}
      min={0}
      max={longest}
      value={value}
      onChange={(event) => set(event.target.valueAsNumber)}
    />
  );
  return (
    <div className={isAuto ? 'track auto' : 'track'} ref={ref} onPointerDown={press} onPointerMove={drag}>
      <svg width={width} height={CURVE_HEIGHT + THUMB} role="img" aria-label="The best score at each length">
        <title>The best score at each length</title>
        <rect
          className="window"
          x={x(Math.min(low, high))}
          width={Math.abs(x(high) - x(low))}
          height={CURVE_HEIGHT + THUMB / 2}
        />
        <path
          className="curve"
          d={line()(optimized.curve.map((point) => [x(point.length), y(point.objective)])) ?? ''}
        />
        <path
          className="stops"
          d={optimized.curve.map((point) => `M${x(point.length)} ${y(point.objective)}h0`).join('')}
        />
        {chosen && <circle className="chosen" cx={x(chosen.length)} cy={y(chosen.objective)} r={4} />}
        <line className="rail" x1={x(0)} x2={x(longest)} y1={CURVE_HEIGHT + THUMB / 2} y2={CURVE_HEIGHT + THUMB / 2} />
        <line
          className="rail within"
          x1={x(low)}
          x2={x(high)}
          y1={CURVE_HEIGHT + THUMB / 2}
          y2={CURVE_HEIGHT + THUMB / 2}
        />
      </svg>
      {thumb('Minimum', low, setLow)}
      {thumb('Maximum', high, setHigh)}
    </div>
  );
}

export function LengthSlider() {
  const optimized = useBench(({ view }) => view?.optimized);
  const budget = useWorkspace((workspace) => workspace.budget);
  const shown = useShown();
  const isAuto = budget.min === undefined && budget.max === undefined;
  const changeUnit = (unit: Unit) => {
    const ratio = optimized ? optimized.whole[unit] / optimized.whole[budget.unit] : 1;
    const scaled = (length?: number) => length && Math.max(1, Math.round(length * ratio));
    setBudget({ unit, min: scaled(budget.min), max: scaled(budget.max) });
  };
  return (
    <div className="length" role="group" aria-label="Length">
      {optimized && shown ? <Track optimized={optimized} shown={shown} budget={budget} /> : <div className="track" />}
      <div className="row wraps">
        <NumberField
          label="Min"
          value={budget.min}
          placeholder="–"
          onChange={(min) => setBudget({ min: min || undefined })}
        />
        <NumberField label="Max" value={budget.max} min={1} placeholder="–" onChange={(max) => setBudget({ max })} />
        <Select
          label="Unit"
          bare
          value={budget.unit}
          options={UNITS.map((unit) => [unit, `${UNIT_NOUNS[unit]}s`] as const)}
          onChange={changeUnit}
        />
        <button
          aria-pressed={isAuto}
          title="Let the model pick the length"
          onClick={() => setBudget({ min: undefined, max: undefined })}
        >
          Auto
        </button>
      </div>
    </div>
  );
}
