import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type Ref,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from 'react';
import { someIn } from '../../../base/span.ts';
import { branchPath, layOutTree, type PlacedNode } from '../../../formats/tree-layout.ts';
import type { Label } from '../../../rules/rule.ts';
import { movableTo, withMove } from '../../../syntax/mend.ts';
import { isLeaf, type Node, pathToRoot, textOf } from '../../../syntax/tree.ts';
import type { TreeView } from '../../engine/view.ts';
import { useSize } from '../../widgets/hooks.ts';
import { cycleLabel, cycleWord, markWord, mend, select, setLabel } from '../actions.ts';
import { useBench } from '../bench.ts';
import { useRelaxedPoint } from '../relaxed.ts';
import { ARC_STEP, Arcs, arcsOf } from './Arcs.tsx';
import { neighbourOf } from './keys.ts';
import { TreeNode } from './TreeNode.tsx';
import { type Camera, READABLE, useCamera } from './useCamera.ts';

interface Props {
  tree: TreeView;
  kept?: boolean[];
  collapsed: Set<number>;
  onToggle: (id: number) => void;
  cameraRef: Ref<Camera>;
}

const DRAG_AFTER_PX = 6;
const nodeAt = (element: EventTarget | null) => {
  const id = (element as Element | null)?.closest<SVGElement>('[data-node]')?.dataset.node;
  return id === undefined ? undefined : Number(id);
};

export function TreeCanvas({ tree, kept, collapsed, onToggle, cameraRef }: Props) {
  const { parse, labels, edits } = tree;
  const { nodes } = parse;
  const selected = useBench((bench) => bench.selected);
  const activeLine = useBench((bench) => (bench.panel === 'Rules' ? bench.activeLine : undefined));
  const showsArcs = useBench((bench) => bench.showsArcs);
  const point = useRelaxedPoint();
  const [frameRef, frame] = useSize<HTMLDivElement>();
  const svg = useRef<SVGSVGElement>(null);
  const press = useRef<{ id: number; x: number; y: number }>(undefined);
  const [drag, setDrag] = useState<{ id: number; targets: number[]; x: number; y: number }>();

  const arcs = useMemo(() => (showsArcs ? arcsOf(parse) : []), [parse, showsArcs]);
  const arcHeight = ARC_STEP * Math.max(0, ...arcs.map(({ level }) => level));
  const layout = useMemo(() => {
    const scale = Math.max(READABLE, Math.min(1.2, frame.width / layOutTree(parse, collapsed).width));
    return layOutTree(parse, collapsed, (rows) =>
      Math.max(26, Math.min(52, Math.floor((frame.height / scale - 68 - arcHeight) / rows))),
    );
  }, [parse, collapsed, frame, arcHeight]);
  const firstKept = layout.placed.find((own) => own?.words && kept?.[own.node.start])?.x ?? 0;
  const camera = useCamera(
    svg,
    frame,
    { width: layout.width, height: layout.height + arcHeight },
    parse.text,
    firstKept,
  );
  useImperativeHandle(cameraRef, () => camera, [camera]);

  const isCropped = (node: Node) => kept !== undefined && !someIn(node, (token) => kept[token]);
  const statesOf = (node: Node) => {
    const { rule } = labels[node.id];
    const states = {
      cropped: isCropped(node),
      selected: node.id === selected,
      matched: rule && !rule.inherited && rule.line === activeLine,
      target: drag?.targets.includes(node.id),
      folded: collapsed.has(node.id),
      pinned: isLeaf(node) && edits.pinned.includes(node.start),
      struck: isLeaf(node) && edits.struck.includes(node.start),
    };
    return Object.keys(states)
      .filter((state) => states[state as keyof typeof states])
      .join(' ');
  };

  const onClick = ({ target }: MouseEvent) => {
    const id = nodeAt(target);
    select(id);
    if (id === undefined) return;
    if ((target as Element).closest('.chip')) cycleLabel(id);
    else if ((target as Element).closest('.leaf'))
      (isLeaf(nodes[id]) ? () => cycleWord(nodes[id].start, !isCropped(nodes[id])) : () => onToggle(id))();
  };
  const onDoubleClick = ({ target }: MouseEvent) => {
    const id = nodeAt(target);
    if (id !== undefined && !isLeaf(nodes[id]) && !(target as Element).closest('.chip, .leaf')) onToggle(id);
  };
  const onPointerDown = ({ target, clientX: x, clientY: y, pointerType }: PointerEvent) => {
    const id = nodeAt(target);
    press.current =
      id !== undefined && pointerType !== 'touch' && (target as Element).closest('.pill') ? { id, x, y } : undefined;
  };
  const onPointerMove = ({ clientX, clientY, buttons, currentTarget }: PointerEvent) => {
    const from = press.current;
    if (!from || buttons !== 1) return setDrag(undefined);
    if (!drag && Math.hypot(clientX - from.x, clientY - from.y) < DRAG_AFTER_PX) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      currentTarget.querySelector<SVGGElement>('.scene')?.getScreenCTM()?.inverse(),
    );
    setDrag({ id: from.id, targets: drag?.targets ?? movableTo(parse, from.id), x, y });
  };
  const onPointerUp = ({ target }: PointerEvent) => {
    const parent = nodeAt(target);
    if (drag && parent !== undefined && parent !== drag.id) {
      select(drag.id);
      void mend((own) => withMove(own, drag.id, parent));
    }
    press.current = undefined;
    setDrag(undefined);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const node = nodes[selected ?? 0];
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const next = neighbourOf(nodes, node, key, !collapsed.has(node.id));
    const mark = (keep: boolean) =>
      isLeaf(node) && markWord(node.start, edits[keep ? 'pinned' : 'struck'].includes(node.start) ? undefined : keep);
    const moveByList = () => {
      useBench.setState({ panel: 'Node' });
      requestAnimationFrame(() => document.querySelector<HTMLElement>('[aria-label="Move under"]')?.focus());
    };
    const actions: Record<string, () => unknown> = {
      Delete: () => setLabel(node.id, undefined),
      Backspace: () => setLabel(node.id, undefined),
      Enter: () => !isLeaf(node) && onToggle(node.id),
      Escape: () => select(undefined),
      p: () => mark(true),
      x: () => mark(false),
      m: moveByList,
      f: camera.fit,
      '+': () => camera.zoomBy(1.25),
      '=': () => camera.zoomBy(1.25),
      '-': () => camera.zoomBy(0.8),
    };
    if (next !== undefined) {
      select(next);
      camera.reveal(layout.placed[next]?.x ?? 0, layout.placed[next]?.y ?? 0);
    } else if (/^[012]$/.test(key)) setLabel(node.id, Number(key) as Label);
    else if (Object.hasOwn(actions, key)) actions[key]();
    else return;
    event.preventDefault();
  };

  const shown = layout.placed.filter((own) => own !== undefined);
  const branches = (cropped: boolean) =>
    shown
      .flatMap((own) =>
        own.node.parent >= 0 && isCropped(own.node) === cropped
          ? branchPath(layout.placed[own.node.parent] as PlacedNode, own)
          : [],
      )
      .join('');
  const dragged = drag && layout.placed[drag.id];
  return (
    <div className="canvas" ref={frameRef}>
      <svg
        ref={svg}
        {...frame}
        className={tree.readsLabels ? undefined : 'unlabelled'}
        role="tree"
        aria-label="Phrase tree"
        aria-activedescendant={selected !== undefined && layout.placed[selected] ? `node-${selected}` : undefined}
        tabIndex={0}
        onFocus={(event) => selected === undefined && event.currentTarget.matches(':focus-visible') && select(0)}
        {...{ onClick, onDoubleClick, onPointerDown, onPointerMove, onPointerUp, onKeyDown }}
      >
        <g className="scene">
          <path className="branches cropped" d={branches(true)} />
          <path className="branches" d={branches(false)} />
          {showsArcs && <Arcs parse={parse} arcs={arcs} layout={layout} />}
          {shown.map((own) => (
            <TreeNode
              key={own.node.id}
              placed={own}
              baseline={layout.baseline}
              level={pathToRoot(nodes, own.node.id).length}
              words={textOf(parse, own.node)}
              info={labels[own.node.id]}
              states={statesOf(own.node)}
              share={point && Math.max(...point.slice(own.node.start, own.node.end))}
            />
          ))}
          {dragged && <line className="tether" x1={dragged.x} y1={dragged.y} x2={drag.x} y2={drag.y} />}
        </g>
      </svg>
    </div>
  );
}
