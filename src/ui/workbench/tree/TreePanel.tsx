import { Download, FoldHorizontal, Import, Keyboard, Maximize, Minus, Plus, Spline } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { someIn } from '../../../base/span.ts';
import { type TreeOutput, writeTree } from '../../../formats/tree-files.ts';
import { isLeaf, nodeKey } from '../../../syntax/tree.ts';
import type { TreeView } from '../../engine/view.ts';
import { attempt } from '../../state/notices.ts';
import { edit, useWorkspace } from '../../state/store.ts';
import { IconButton, Pager, Select } from '../../widgets/controls.tsx';
import { download, pngOf } from '../../widgets/files.ts';
import { Popover } from '../../widgets/Popover.tsx';
import { resetTree } from '../actions.ts';
import { useBench, useShown } from '../bench.ts';
import { ImportTree } from './ImportTree.tsx';
import { KEYS } from './keys.ts';
import { TreeCanvas } from './TreeCanvas.tsx';
import type { Camera } from './useCamera.ts';

const EXPORTS: [title: string, format: TreeOutput | 'png', ending: string][] = [
  ['SVG picture', 'svg', 'svg'],
  ['PNG picture', 'png', 'png'],
  ['LaTeX (forest)', 'latex', 'tex'],
  ['Penn brackets', 'penn', 'mrg'],
  ['CoNLL-U', 'conllu', 'conllu'],
];

async function exportTree(
  { parse, labels }: TreeView,
  kept: boolean[] | undefined,
  format: TreeOutput | 'png',
  ending: string,
) {
  const text = writeTree({ parse, labels: labels.map(({ label }) => label), kept }, format === 'png' ? 'svg' : format);
  download(`tree.${ending}`, format === 'png' ? await pngOf(text) : text);
}

export function TreePanel() {
  const tree = useBench(({ view }) => view?.tree);
  const trees = useBench(({ view }) => view?.grammar?.count ?? 0);
  const showsArcs = useBench((bench) => bench.showsArcs);
  const parser = useWorkspace((workspace) => workspace.parser);
  const treeIndex = useWorkspace((workspace) => workspace.treeIndex);
  const kept = useShown()?.kept;
  const camera = useRef<Camera>(null);
  const [folds, setFolds] = useState<{ text?: string; keys: string[] }>({ keys: [] });
  const parse = tree?.parse;
  const collapsed = useMemo(
    () =>
      new Set(
        parse && parse.text === folds.text
          ? parse.nodes.filter((node) => folds.keys.includes(nodeKey(node))).map(({ id }) => id)
          : [],
      ),
    [parse, folds],
  );
  const collapse = (ids: number[]) =>
    parse && setFolds({ text: parse.text, keys: ids.map((id) => nodeKey(parse.nodes[id])) });
  const cropped =
    parse?.nodes.filter(
      (node) => !isLeaf(node) && node.end - node.start > 1 && kept && !someIn(node, (token) => kept[token]),
    ) ?? [];
  return (
    <section className="card tree" aria-label="Parse tree">
      <div className="bar">
        <Select
          label="Parser"
          value={parser}
          options={[
            ['statistical', 'Statistical'],
            ['grammar', 'Grammar'],
          ]}
          onChange={(own) => edit({ parser: own, treeIndex: 0 })}
        />
        {!tree?.byHand && (
          <Pager
            noun="Tree"
            page={Math.min(treeIndex, trees - 1)}
            pages={trees}
            onChange={(own) => edit({ treeIndex: own })}
          />
        )}
        {tree?.byHand && <button onClick={resetTree}>Back to the parser’s tree</button>}
        <span className="legend" aria-hidden>
          <i className="chip-0">0</i> delete <i className="chip-1">1</i> keep <i className="chip-2">2</i> solver decides
        </span>
        <div className="row">
          <IconButton
            icon={Spline}
            label="Show the dependency arcs"
            aria-pressed={showsArcs}
            onClick={() => useBench.setState({ showsArcs: !showsArcs })}
          />
          <IconButton
            icon={FoldHorizontal}
            label="Collapse the cropped branches"
            aria-pressed={collapsed.size > 0}
            onClick={() => collapse(collapsed.size ? [] : cropped.map(({ id }) => id))}
          />
          <IconButton icon={Minus} label="Zoom out" onClick={() => camera.current?.zoomBy(0.8)} />
          <IconButton icon={Plus} label="Zoom in" onClick={() => camera.current?.zoomBy(1.25)} />
          <IconButton icon={Maximize} label="Fit the whole tree" onClick={() => camera.current?.fit()} />
          <Popover label="Keys" icon={Keyboard}>
            <dl className="keys">
              {KEYS.map(([keys, effect]) => (
                <div key={keys}>
                  <dt>{keys}</dt>
                  <dd>{effect}</dd>
                </div>
              ))}
            </dl>
          </Popover>
          <Popover label="Import tree" icon={Import}>
            <ImportTree />
          </Popover>
          <Popover label="Export tree" icon={Download} menu>
            {EXPORTS.map(([title, format, ending]) => (
              <button
                key={format}
                disabled={!tree}
                onClick={() => tree && attempt(() => exportTree(tree, kept, format, ending))}
              >
                {title}
              </button>
            ))}
          </Popover>
        </div>
      </div>
      {tree ? (
        <TreeCanvas
          tree={tree}
          kept={kept}
          collapsed={collapsed}
          cameraRef={camera}
          onToggle={(id) =>
            collapse(collapsed.has(id) ? [...collapsed].filter((other) => other !== id) : [...collapsed, id])
          }
        />
      ) : (
        <p className="empty">The sentence’s tree appears here.</p>
      )}
    </section>
  );
}
