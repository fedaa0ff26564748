import { getOrCreate } from '../base/collections.ts';
import { someIn } from '../base/span.ts';
import { baseRelation, dependentsOf } from '../syntax/sentence.ts';
import { isLeaf, type Node, type Parse } from '../syntax/tree.ts';
import type { CutVerdict, NodePattern, Pattern, Production, Rule, RuleSet, Test } from './rule.ts';

function accepts({ values, prefixes }: Test, value: string): boolean {
  if (values.has(value)) return true;
  for (const prefix of prefixes) if (value.startsWith(prefix)) return true;
  return false;
}

/** `nsubj` also accepts `nsubj:pass`. */
const acceptsRole = (test: Test, role: string) => accepts(test, role) || accepts(test, baseRelation(role));

/** A rule set arranged so that a node meets only the rules that could label it. */
class RuleIndex {
  readonly productions = new Map<string, Production>();
  private readonly patterns: Pattern[];
  private readonly byShape = new Map<string, Pattern[]>();
  readonly rank: Map<Rule, number>;

  constructor({ rules }: RuleSet) {
    this.rank = new Map(rules.map((rule, index) => [rule, index]));
    this.patterns = rules.filter((rule) => rule.kind !== 'production');
    for (const rule of rules.toReversed()) {
      if (rule.kind === 'production' && rule.labels)
        this.productions.set([rule.parent, ...rule.children].join(' '), rule);
    }
  }

  candidates(parent: Node, child: Node, upos: string): Pattern[] {
    return getOrCreate(this.byShape, `${parent.category} ${child.role} ${upos}`, () => {
      const passes = (test: Test) =>
        test.attribute === 'role'
          ? acceptsRole(test, child.role) !== test.negated
          : test.attribute !== 'upos' || accepts(test, upos.toLowerCase()) !== test.negated;
      return this.patterns.filter(
        (rule) => (rule.parent.categories?.has(parent.category) ?? true) && rule.child.tests.every(passes),
      );
    });
  }
}

const indexes = new WeakMap<RuleSet, RuleIndex>();

/** Finds the rules that apply to the nodes of one tree. */
export class Matcher {
  private readonly parse: Parse;
  private readonly forms: string[];
  private readonly wordCategory: (token: number) => string;
  private readonly judge: (node: Node) => CutVerdict | undefined;
  private readonly dependents: number[][];
  private readonly index: RuleIndex;

  /** `forms` are the tokens' normal forms. `wordCategory` lets a rule about N apply to an imported NNS. */
  constructor(
    rules: RuleSet,
    parse: Parse,
    forms: string[],
    wordCategory: (token: number) => string,
    judge: (node: Node) => CutVerdict | undefined,
  ) {
    this.parse = parse;
    this.forms = forms;
    this.wordCategory = wordCategory;
    this.judge = judge;
    this.dependents = dependentsOf(parse.heads);
    if (!indexes.has(rules)) indexes.set(rules, new RuleIndex(rules));
    this.index = indexes.get(rules) as RuleIndex;
  }

  productionOf(parent: Node): Production | undefined {
    const { productions } = this.index;
    const children = parent.children.map((child) => this.parse.nodes[child]);
    const keyOf = (category: (node: Node) => string) =>
      children.reduce((key, child) => `${key} ${category(child)}`, parent.category);
    const own = productions.get(keyOf((node) => node.category));
    const isRenamed = (node: Node) => isLeaf(node) && node.category !== this.wordCategory(node.start);
    if (own || !children.some(isRenamed)) return own;
    return productions.get(keyOf((node) => (isLeaf(node) ? this.wordCategory(node.start) : node.category)));
  }

  /** The rule of highest precedence that labels a node, given its parent's production. */
  labelling(child: Node, production: Production | undefined): Rule | undefined {
    const { rank } = this.index;
    const pattern = this.find(child, (rule) => rule.kind !== 'promote');
    if (!pattern || !production) return pattern ?? production;
    return (rank.get(pattern) as number) < (rank.get(production) as number) ? pattern : production;
  }

  find(child: Node, wanted: (rule: Pattern) => boolean): Pattern | undefined {
    const parent = this.parse.nodes[child.parent];
    for (const rule of this.index.candidates(parent, child, this.parse.tags[child.head].upos)) {
      if (wanted(rule) && this.fits(rule.child, child) && this.fits(rule.parent, parent)) return rule;
    }
    return undefined;
  }

  private fits({ categories, tests }: NodePattern, node: Node): boolean {
    if (
      categories &&
      !categories.has(node.category) &&
      !(isLeaf(node) && categories.has(this.wordCategory(node.start)))
    )
      return false;
    for (const test of tests) if (this.holds(test, node) === test.negated) return false;
    return true;
  }

  private holds(test: Test, node: Node): boolean {
    const { tags, relations, tokens, nodes } = this.parse;
    const { forms } = this;
    const dependents = this.dependents[node.head];
    switch (test.attribute) {
      case 'role':
        return acceptsRole(test, node.role);
      case 'function':
        return acceptsRole(test, relations[node.head]);
      case 'word':
        return accepts(test, forms[node.head]);
      case 'tag':
        return accepts(test, tags[node.head].xpos.toLowerCase());
      case 'upos':
        return accepts(test, tags[node.head].upos.toLowerCase());
      case 'first':
        return accepts(test, forms[node.start]);
      case 'has':
        return someIn(node, (token) => accepts(test, forms[token]));
      case 'marker':
        return dependents.some((word) => /^(?:case|mark|cc)/.test(relations[word]) && accepts(test, forms[word]));
      case 'with':
        return dependents.some((word) => acceptsRole(test, relations[word]));
      case 'modifier':
        return dependents.some((word) => accepts(test, forms[word]));
      case 'previous':
        return accepts(test, forms[node.start - 1] ?? 'start');
      case 'next':
        return accepts(test, forms[node.end] ?? 'end');
      case 'cut':
        return accepts(test, this.judge(node) ?? '');
      case 'shape': {
        const { text } = tokens[node.head];
        return accepts(test, /^\p{Lu}/u.test(text) ? 'capital' : /^\p{N}/u.test(text) ? 'number' : 'lower');
      }
      case 'side': {
        const head = nodes[node.parent]?.head ?? node.head;
        if (node.head <= head) return node.head < head && accepts(test, 'before');
        const isSkipped = (token: number) =>
          tags[token].upos === 'ADV' || relations[token] === 'compound:prt' || forms[token] === '"';
        return (
          accepts(test, 'after') ||
          (accepts(test, 'next') && !someIn({ start: head + 1, end: node.start }, (token) => !isSkipped(token)))
        );
      }
    }
  }
}
