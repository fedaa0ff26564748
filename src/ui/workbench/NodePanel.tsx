import { useMemo } from 'react';
import type { Label } from '../../rules/rule.ts';
import { isLeaf, type Node, textOf } from '../../syntax/tree.ts';
import { onBench } from '../engine/client.ts';
import type { TreeView } from '../engine/view.ts';
import { useWorkspace } from '../state/store.ts';
import { formatNumber } from '../widgets/Chart.tsx';
import { useAnswer } from '../widgets/hooks.ts';
import { labelToRule, markWord, setLabel } from './actions.ts';
import { useBench } from './bench.ts';
import { MendControls } from './MendControls.tsx';
import { budgetOptionsOf } from './shown.ts';

const MEANINGS = ['Delete', 'Keep', 'Solver decides'];

function Why({ tree, node }: { tree: TreeView; node: Node }) {
  const asked = useBench((bench) => (bench.view?.optimized ? bench.asked : undefined));
  const score = useBench(({ view }) => view?.optimized?.scores[node.head]);
  const budget = useWorkspace((workspace) => workspace.budget);
  const question = useMemo(
    () => asked && (() => onBench((engine) => engine.explain(asked, budgetOptionsOf(budget), node.head))),
    [asked, budget, node.head],
  );
  const { value, isPending } = useAnswer(question, 30);
  const toggle = (keep: boolean, isOn: boolean) => (
    <button aria-pressed={isOn} onClick={() => markWord(node.head, isOn ? undefined : keep)}>
      {keep ? 'Pin' : 'Strike'}
    </button>
  );
  const cost = value?.opposite?.cost ?? 0;
  return (
    <div className="why" aria-busy={isPending}>
      <div className="row">
        <h3 className="clip">
          {value
            ? `Why “${tree.parse.tokens[node.head].text}” ${value.kept ? 'stays' : 'goes'}`
            : `“${tree.parse.tokens[node.head].text}”`}
        </h3>
        {toggle(true, tree.edits.pinned.includes(node.head))}
        {toggle(false, tree.edits.struck.includes(node.head))}
      </div>
      {value && (
        <p>
          {value.reason}{' '}
          {score !== undefined && value.cause !== 'punctuation' && (
            <span className="muted">Its own score is {formatNumber(score, 2)}.</span>
          )}
        </p>
      )}
      {value && (
        <p>
          {value.kept ? 'Striking' : 'Pinning'} it{' '}
          {value.opposite ? (
            <>
              would {cost < -1e-9 ? 'gain' : 'cost'} {formatNumber(Math.abs(cost), 2)}:{' '}
              <q className="prose">{value.opposite.text}</q>
            </>
          ) : (
            'would leave no compression of this length.'
          )}
        </p>
      )}
    </div>
  );
}

function RuleSource({ tree, node }: { tree: TreeView; node: Node }) {
  const { rule, byUser, ruleLabel } = tree.labels[node.id];
  const fallback =
    node.id === 0
      ? 'The root is always kept.'
      : `No rule matches, so ${node.role === 'head' ? 'as a head it gets 1' : 'it gets 2'}.`;
  return (
    <div className="source">
      {byUser && (
        <div className="row wraps">
          Your label; the rules say {ruleLabel}.
          {node.id > 0 && <button onClick={() => labelToRule(node.id)}>Make it a rule</button>}
          <button onClick={() => setLabel(node.id, undefined)}>Reset</button>
        </div>
      )}
      {rule ? (
        <button
          className="rule"
          title={rule.inherited ? 'From the default rules, which lie under yours' : 'Show this rule'}
          disabled={rule.inherited}
          onClick={() => useBench.setState({ panel: 'Rules' })}
        >
          <small>{rule.inherited ? 'default' : `line ${rule.line}`}</small>
          <code>{rule.text}</code>
        </button>
      ) : (
        !byUser && <p className="muted">{fallback}</p>
      )}
      {!tree.readsLabels && (
        <p className="muted">This model ignores the rules, and obeys only the labels that you set.</p>
      )}
    </div>
  );
}

export function NodePanel() {
  const view = useBench((bench) => bench.view);
  const selected = useBench((bench) => bench.selected);
  const { tree, language } = view ?? {};
  const node = tree?.parse.nodes[selected ?? -1];
  if (!tree || !language || !node) {
    return (
      <ul className="hints">
        <li>
          <b>Click a node</b> to see the rule that labelled it, and why its words stay or go.
        </li>
        <li>
          <b>Click its number</b> to change the label. A round 1 is a guard on the meaning.
        </li>
        <li>
          <b>Click a word</b> to strike it out or pin it in.
        </li>
        <li>
          <b>Drag a phrase</b> onto another parent to mend the parse.
        </li>
      </ul>
    );
  }
  return (
    <div className="node-panel">
      <h2 className="clip">
        <b>{node.category}</b>{' '}
        <span className="muted">{language.categories[node.category] ?? (isLeaf(node) ? 'word' : 'phrase')}</span>{' '}
        <span className="prose">{textOf(tree.parse, node)}</span>
      </h2>
      <div className="segments" role="group" aria-label="Label">
        {MEANINGS.map((meaning, label) => (
          <button
            key={label}
            aria-pressed={tree.labels[node.id].label === label}
            onClick={() => setLabel(node.id, label as Label)}
          >
            <i className={`chip-${label}`}>{label}</i> {meaning}
          </button>
        ))}
      </div>
      <RuleSource tree={tree} node={node} />
      <Why tree={tree} node={node} />
      <MendControls parse={tree.parse} node={node} language={language} />
    </div>
  );
}
