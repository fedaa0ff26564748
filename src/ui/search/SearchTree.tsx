import { type KeyboardEvent, type MouseEvent, useMemo } from 'react';
import { getOrCreate, maxBy, range } from '../../base/collections.ts';
import type { NodeRecord, Outcome } from '../../solvers/search/trace.ts';
import { Chart, formatNumber, type Size } from '../widgets/Chart.tsx';
import { Layer } from './layers.ts';
import type { Run } from './runner.ts';

const CLOSINGS: Record<Exclude<Outcome, 'branched'>, string> = {
  integer: 'closed: its relaxation is binary',
  infeasible: 'closed: infeasible',
  pruned: 'closed: it cannot beat the incumbent',
  dominated: 'closed unsolved: its parent’s bound cannot beat the incumbent',
  failed: 'its relaxation failed, so nothing is concluded',
};
/** With this much room between leaves and between rows, nodes are labelled. */
const ROOM_FOR_LABELS = { x: 24, y: 14 };

/** Places each node by its index in the trace: leaves evenly, and a parent over its children. */
function layOut(nodes: NodeRecord[], { width, height }: Size) {
  const indexOf = new Map(nodes.map(({ id }, index) => [id, index]));
  const parents = nodes.map(({ parent }) => indexOf.get(parent) ?? -1);
  const children = new Int32Array(2 * nodes.length).fill(-1);
  parents.forEach((parent, index) => parent >= 0 && (children[2 * parent + nodes[index].value] = index));
  const [leaves, starts] = [new Float64Array(nodes.length + 1), new Float64Array(nodes.length)];
  // A parent always comes before its children, so one pass each way does what a recursion would.
  for (let index = nodes.length - 1; index >= 0; index--)
    leaves[index] = (leaves[children[2 * index]] ?? 0) + (leaves[children[2 * index + 1]] ?? 0) || 1;
  parents.forEach(
    (parent, index) =>
      parent >= 0 && (starts[index] = starts[parent] + (nodes[index].value ? (leaves[children[2 * parent]] ?? 0) : 0)),
  );
  const deepest = nodes.reduce((most, { depth }) => Math.max(most, depth), 0);
  const step = { x: Math.min(90, (width - 16) / (leaves[0] || 1)), y: Math.min(44, (height - 26) / (deepest || 1)) };
  const xs = nodes.map((_, index) =>
    Math.round((width - step.x * leaves[0]) / 2 + step.x * (starts[index] + leaves[index] / 2)),
  );
  const ys = nodes.map(({ depth }) => Math.round(9 + step.y * depth));
  const edges = new Layer();
  const dots = new Map<Outcome, Layer>();
  nodes.forEach(({ outcome }, index) => {
    if (parents[index] >= 0) edges.add(index, xs[parents[index]], ys[parents[index]], xs[index], ys[index]);
    getOrCreate(dots, outcome, () => new Layer()).add(index, xs[index], ys[index]);
  });
  return {
    parents,
    children,
    xs,
    ys,
    edges,
    dots,
    dot: Math.max(2, Math.min(9, step.x * 0.6, step.y * 0.55)),
    isLabelled: step.x >= ROOM_FOR_LABELS.x && step.y >= ROOM_FOR_LABELS.y,
  };
}

interface Props {
  run: Run;
  /** How many nodes have happened. */
  count: number;
  selected?: number;
  onSelect: (index: number | undefined) => void;
}

function Plot({ run, count, selected, onSelect, size }: Props & { size: Size }) {
  const { nodes } = run.trace;
  const { parents, children, xs, ys, edges, dots, dot, isLabelled } = useMemo(
    () => layOut(run.trace.nodes, size),
    [run, size],
  );
  const shown = Math.min(count, xs.length);
  const onClick = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const distance = (index: number) => Math.hypot(xs[index] + left - clientX, ys[index] + top - clientY);
    const nearest = maxBy(range(shown), (index) => -distance(index));
    onSelect(nearest !== undefined && distance(nearest) < 24 ? nearest : undefined);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const moves =
      selected === undefined
        ? undefined
        : {
            ArrowUp: parents[selected],
            ArrowLeft: children[2 * selected],
            ArrowRight: children[2 * selected + 1],
            ArrowDown: selected + 1,
          };
    if (event.key === 'Escape') onSelect(undefined);
    if (!event.key.startsWith('Arrow')) return;
    event.preventDefault();
    const next = moves?.[event.key as 'ArrowUp'] ?? 0;
    if (next >= 0 && next < shown) onSelect(next);
  };
  return (
    <svg
      {...size}
      className="search-tree"
      role="application"
      aria-label="Search tree. Up: parent. Left and right: the 0 and the 1 child. Down: the next node solved."
      tabIndex={0}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <path className="edges" d={edges.upTo(shown)} />
      {[...dots].map(([outcome, layer]) => (
        <path key={outcome} className={`dots ${outcome}`} strokeWidth={dot} d={layer.upTo(shown)} />
      ))}
      {isLabelled &&
        nodes.slice(0, shown).map((node, index) =>
          node.variable >= 0 ? (
            <text key={index} className="tick branch" x={xs[index] + 8} y={ys[index] + 2}>
              {run.names[node.variable]}
            </text>
          ) : (
            node.outcome !== 'infeasible' && (
              <text key={index} className="tick middle" x={xs[index]} y={ys[index] + 14}>
                {formatNumber(node.bound, 3)}
              </text>
            )
          ),
        )}
      {selected !== undefined && selected < shown && (
        <circle className="ring" cx={xs[selected]} cy={ys[selected]} r={dot / 2 + 3.5} />
      )}
    </svg>
  );
}

function describe({ trace, names }: Run, node: NodeRecord): string {
  const parent = trace.nodes.find(({ id }) => id === node.parent);
  const bound =
    node.outcome === 'infeasible' || !Number.isFinite(node.bound) ? '' : `bound ${formatNumber(node.bound, 5)}, `;
  const fate = node.outcome === 'branched' ? `branches on “${names[node.variable]}”` : CLOSINGS[node.outcome];
  return `${parent ? `“${names[parent.variable]}” = ${node.value}` : 'Root'}: ${bound}${fate}`;
}

export function SearchTree(props: Props) {
  const node = props.run.trace.nodes[props.selected ?? -1];
  const footer = node ? (
    <span role="status">{describe(props.run, node)}</span>
  ) : (
    (['branched', 'integer', 'pruned', 'infeasible'] as const).map((outcome) => (
      <span key={outcome}>
        <i className={`key dot ${outcome}`} /> {outcome === 'integer' ? 'binary' : outcome}
      </span>
    ))
  );
  return (
    <Chart title="Search tree" footer={footer}>
      {(size) => <Plot {...props} size={size} />}
    </Chart>
  );
}
