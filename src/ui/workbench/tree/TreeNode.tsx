import { memo } from 'react';
import { CHIP_WIDTH, PILL_HEIGHT, type PlacedNode } from '../../../formats/tree-layout.ts';
import type { LabelInfo } from '../../engine/view.ts';

interface Props {
  placed: PlacedNode;
  baseline: number;
  level: number;
  words: string;
  info: LabelInfo;
  /** Class names: cropped, selected, matched, target, pinned, struck, folded. */
  states: string;
  /** The relaxation's δ, where a search node is selected. */
  share?: number;
}

export const TreeNode = memo(function TreeNode({ placed, baseline, level, words, info, states, share }: Props) {
  const { node, x, y, width } = placed;
  const left = -width / 2;
  return (
    <g
      id={`node-${node.id}`}
      data-node={node.id}
      className={`node ${states}`}
      transform={`translate(${x} ${y})`}
      role="treeitem"
      aria-level={level}
      aria-selected={states.includes('selected')}
      aria-label={`${node.category} “${words}”, label ${info.label}${states.includes('cropped') ? ', cut' : ''}`}
    >
      <g className="pill">
        <rect className="body" x={left} y={-PILL_HEIGHT / 2} width={width} height={PILL_HEIGHT} rx={5} />
        {share !== undefined && (
          <rect
            className="share"
            x={left}
            y={-PILL_HEIGHT / 2}
            width={width}
            height={PILL_HEIGHT}
            rx={5}
            fillOpacity={0.55 * share}
          />
        )}
        <text className="category" x={-CHIP_WIDTH / 2} dy="0.35em">
          {node.category}
        </text>
        <g
          className={`chip chip-${info.label}${info.byUser ? ' own' : ''}`}
          transform={`translate(${width / 2 - CHIP_WIDTH / 2 - 1.5} 0)`}
        >
          <rect x={-7} y={-7} width={14} height={14} rx={info.rule?.guard && !info.byUser ? 7 : 3.5} />
          <text dy="0.35em">{info.label}</text>
        </g>
      </g>
      {placed.words && (
        <text className="leaf" y={baseline - y}>
          {placed.words.text}
        </text>
      )}
      {placed.words && share !== undefined && share > 0.005 && share < 0.995 && (
        <text className="delta" y={baseline - y + 12}>
          {share.toFixed(2)}
        </text>
      )}
    </g>
  );
});
