import type { ScaleLinear } from 'd3';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './controls.tsx';
import { downloadChart } from './files.ts';
import { useSize } from './hooks.ts';

export interface Size {
  width: number;
  height: number;
}
export type Scale = ScaleLinear<number, number>;

/** A titled figure that draws itself at the size that it is given, and can be saved as SVG. */
export function Chart({
  title,
  tools,
  footer,
  children,
}: {
  title: string;
  tools?: ReactNode;
  footer?: ReactNode;
  children: (size: Size) => ReactNode;
}) {
  const [ref, size] = useSize<HTMLDivElement>();
  const save = (button: Element) => {
    const chart = button.closest('figure')?.querySelector<SVGSVGElement>('.plot > svg');
    if (chart) downloadChart(title.toLowerCase().replace(/\W+/g, '-'), chart);
  };
  return (
    <figure className="chart" aria-label={title}>
      <figcaption>
        <h3>{title}</h3>
        {tools}
        <IconButton icon={Download} label={`Save “${title}” as SVG`} onClick={(event) => save(event.currentTarget)} />
      </figcaption>
      <div className="plot" ref={ref}>
        {size.width > 0 && children(size)}
      </div>
      {footer && <div className="caption">{footer}</div>}
    </figure>
  );
}

export function formatNumber(value: number, digits = 6): string {
  const rounded = Number(value.toPrecision(digits));
  return (Math.abs(rounded) < 1e-9 ? '0' : rounded.toLocaleString('en', { maximumSignificantDigits: digits })).replace(
    '-',
    '−',
  );
}

export const formatTime = (ms: number): string =>
  ms < 1000 ? `${formatNumber(ms, ms < 100 ? 2 : 3)} ms` : `${formatNumber(ms / 1000, 3)} s`;

/** Grid lines with their values on the left. */
export function YAxis({
  scale,
  left,
  right,
  ticks = 4,
}: {
  scale: Scale;
  left: number;
  right: number;
  ticks?: number;
}) {
  return scale.ticks(ticks).map((tick) => (
    <g key={tick} transform={`translate(0 ${scale(tick)})`}>
      <line className="grid" x1={left} x2={right} />
      <text className="tick end" x={left - 5} dy="0.32em">
        {formatNumber(tick)}
      </text>
    </g>
  ));
}

export function XAxis({
  scale,
  y,
  format = formatNumber,
  whole,
}: {
  scale: Scale;
  y: number;
  format?: (value: number) => string;
  whole?: boolean;
}) {
  const [left, right] = scale.range();
  return scale
    .ticks(Math.max(2, (right - left) / 80))
    .filter((tick) => !whole || Number.isInteger(tick))
    .map((tick) => (
      <text key={tick} className="tick middle" x={scale(tick)} y={y}>
        {format(tick)}
      </text>
    ));
}
