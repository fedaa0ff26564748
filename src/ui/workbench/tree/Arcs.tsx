import type { TreeLayout } from '../../../formats/tree-layout.ts';
import { holds } from '../../../base/span.ts';
import type { Parse } from '../../../syntax/tree.ts';

export const ARC_STEP = 15;

export interface Arc {
  head: number;
  dependent: number;
  /** Each arc hangs one level below the deepest that it spans. */
  level: number;
}

export function arcsOf({ heads, relations }: Parse): Arc[] {
  const span = ({ head, dependent }: Arc) => [Math.min(head, dependent), Math.max(head, dependent)];
  const arcs = heads.flatMap((head, dependent) =>
    head < 0 || relations[dependent] === 'punct' ? [] : { head, dependent, level: 1 },
  );
  const byLength = arcs.toSorted((a, b) => Math.abs(a.head - a.dependent) - Math.abs(b.head - b.dependent));
  byLength.forEach((arc, place) => {
    const [left, right] = span(arc);
    for (const inner of byLength.slice(0, place))
      if (span(inner)[0] >= left && span(inner)[1] <= right) arc.level = Math.max(arc.level, inner.level + 1);
  });
  return byLength;
}

export function Arcs({ parse, arcs, layout }: { parse: Parse; arcs: Arc[]; layout: TreeLayout }) {
  const xOf = (token: number) => layout.placed.find((own) => own?.words && holds(own.node, token))?.x ?? 0;
  const top = layout.baseline + 7;
  return (
    <g className="arcs" aria-hidden>
      {arcs.map(({ head, dependent, level }) => {
        const [to, bottom] = [xOf(dependent), top + level * ARC_STEP];
        if (xOf(head) === to) return null;
        const side = Math.sign(to - xOf(head));
        const from = xOf(head) + side * Math.max(2, 9 - level);
        return (
          <g key={dependent}>
            <path
              d={`M${from} ${top}V${bottom - 6}q0 6 ${6 * side} 6H${to - 6 * side}q${6 * side} 0 ${6 * side} -6V${top}m-3 5l3 -5l3 5`}
            />
            <text x={(from + to) / 2} y={bottom + 3}>
              {parse.relations[dependent]}
            </text>
          </g>
        );
      })}
    </g>
  );
}
