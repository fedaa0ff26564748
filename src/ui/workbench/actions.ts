import { holds, single, type Span } from '../../base/span.ts';
import { storeTree } from '../../formats/stored-tree.ts';
import { NO_MARKS, type Workspace } from '../../formats/workspace.ts';
import type { Label } from '../../rules/rule.ts';
import { isLeaf, type Parse } from '../../syntax/tree.ts';
import type { Token } from '../../text/token.ts';
import { onBench } from '../engine/client.ts';
import type { LanguageInfo, TreeView } from '../engine/view.ts';
import { changedSpan, shiftMarks, withLabel, withTokens } from '../state/marks.ts';
import { attempt, notify } from '../state/notices.ts';
import { edit, showTab } from '../state/store.ts';
import { useBench } from './bench.ts';

const treeNow = () => useBench.getState().view?.tree as TreeView;
const languageNow = () => useBench.getState().view?.language as LanguageInfo;

export const select = (selected: number | undefined): void => useBench.setState({ selected });

export function setText(text: string): void {
  edit((before) => {
    const changed = changedSpan(before.text, text);
    const isReplaced = changed.end - changed.start > before.text.length / 2;
    const budget = isReplaced && before.budget.preset ? { unit: before.budget.unit } : before.budget;
    const trees = before.trees.filter((tree) => text.includes(tree.text));
    return {
      text,
      budget,
      trees,
      marks: shiftMarks(before.marks, before.text, text),
      ...(isReplaced && { sentence: 0, treeIndex: 0 }),
    };
  }, 'text');
}

/** Puts another sentence on the bench. The one that was there comes back with Undo. */
export function openSentence(text: string, more: Partial<Workspace> = {}): void {
  useBench.setState({ loan: undefined });
  edit(({ budget }) => ({
    text,
    sentence: 0,
    marks: NO_MARKS,
    trees: [],
    treeIndex: 0,
    parser: 'statistical',
    budget: { unit: budget.unit },
    ...more,
  }));
  showTab('Workbench');
}

const withStored = ({ trees }: Workspace, parse: Parse, byHand: boolean) => [
  ...trees.filter(({ text }) => text !== parse.text),
  storeTree(parse, byHand),
];

export function setLabel(id: number, label: Label | undefined): void {
  const tree = treeNow();
  // The tree is stored with the label, so that the label finds its node even under a later parser.
  edit((before) => ({
    marks: withLabel(before.marks, tree, tree.parse.nodes[id], label),
    trees: withStored(before, tree.parse, tree.byHand),
  }));
}

/** From the rules' label through the other two, and back. */
export function cycleLabel(id: number): void {
  const { label, byUser, ruleLabel } = treeNow().labels[id];
  const next = ((label + 1) % 3) as Label;
  setLabel(id, byUser && next === ruleLabel ? undefined : next);
}

/** The tokens that are written as one word with this one. */
export function wordAround(token: number): Span {
  return (
    useBench.getState().view?.optimized?.layout.compounds.find((compound) => holds(compound, token)) ?? single(token)
  );
}

export function markWord(token: number, keep: boolean | undefined): void {
  const tree = treeNow();
  edit(({ marks }) => ({ marks: withTokens(marks, tree, wordAround(token), keep) }));
}

/** A free word gets the opposite of its fate; a struck one is pinned; a pinned one is freed. */
export function cycleWord(token: number, isKept: boolean): void {
  const { edits, parse } = treeNow();
  select(parse.nodes.findIndex((node) => isLeaf(node) && node.start === token));
  markWord(token, edits.pinned.includes(token) ? undefined : edits.struck.includes(token) || !isKept);
}

export const mend = (change: (parse: Parse) => Parse | Promise<Parse>): Promise<void> =>
  attempt(async () => {
    const parse = await change(treeNow().parse);
    edit((before) => ({ trees: withStored(before, parse, true) }));
  });

export const reparse = (tokens?: Token[]): Promise<void> =>
  mend((parse) =>
    onBench((engine) =>
      engine.reparse(languageNow().code, parse.text, tokens ?? parse.tokens, tokens ? undefined : parse.tags),
    ),
  );

export function resetTree(): void {
  const { text } = treeNow().parse;
  edit(({ trees }) => ({ trees: trees.filter((tree) => tree.text !== text) }));
}

export function setRules(text: string | undefined, kind = ''): void {
  const { code, defaultRules } = languageNow();
  edit(
    ({ rules: { [code]: _, ...others } }) => ({
      rules: text === undefined || text === defaultRules ? others : { ...others, [code]: text },
    }),
    kind,
  );
}

/** Writes the user's label into the rules, where it wins, and takes it off the node. */
export function labelToRule(id: number): void {
  const tree = treeNow();
  const { code, defaultRules } = languageNow();
  const { nodes } = tree.parse;
  const [node, parent] = [nodes[id], nodes[nodes[id].parent]];
  const { label, rule } = tree.labels[id];
  const children = parent.children.map((child) => nodes[child].category).join(' ');
  const production = `${parent.category} -> ${children} : ${parent.children.map((child) => tree.labels[child].label).join(' ')}`;
  // A pattern carries over to other sentences; it is written only where no exact production would outrank it.
  const text = rule?.text.includes('->')
    ? production
    : `${parent.category} > ${node.category}[role=${node.role}] : ${label}`;
  edit(({ rules, marks }) => {
    const lines = (rules[code] ?? defaultRules).split('\n');
    const place = Math.max(
      0,
      lines.findIndex((line) => !/^\s*(?:#(?! -)|version\b|standalone\b)/i.test(line)),
    );
    useBench.setState({ panel: 'Rules' });
    return {
      rules: { ...rules, [code]: lines.toSpliced(place, 0, text).join('\n') },
      marks: rule?.guard ? marks : withLabel(marks, tree, node, undefined),
    };
  });
  notify(
    rule?.guard
      ? `Added “${text}”. The ${rule.guard} guard still outranks it here, so your label stays on the node.`
      : `Added “${text}” to the rules.`,
  );
}
