import { getOrCreate } from '../../base/collections.ts';
import { InputError, LineError } from '../../base/errors.ts';

export interface GrammarRule {
  parent: string;
  children: string[];
  /** Its line in the rule file. */
  line: number;
}

export interface Grammar {
  start: string;
  /** No two are alike. Unary rules come last, each after those that make its child. */
  rules: GrammarRule[];
}

/** A cycle of unary rules would give every sentence infinitely many trees. */
function orderUnary(rules: GrammarRule[]): GrammarRule[] {
  const byParent = new Map<string, GrammarRule[]>();
  for (const rule of rules) getOrCreate(byParent, rule.parent, () => []).push(rule);
  const ordered: GrammarRule[] = [];
  const done = new Set<string>();
  const visit = (symbol: string, path: string[]) => {
    if (done.has(symbol)) return;
    for (const rule of byParent.get(symbol) ?? []) {
      const [child] = rule.children;
      const chain = [...path, symbol];
      if (chain.includes(child)) {
        throw new LineError(
          rule.line,
          `the rules ${[...chain.slice(chain.indexOf(child)), child].join(' -> ')} form a cycle, which gives infinitely many trees. Remove one.`,
        );
      }
      visit(child, chain);
      ordered.push(rule);
    }
    done.add(symbol);
  };
  for (const symbol of byParent.keys()) visit(symbol, []);
  return ordered;
}

/** The start symbol is S or, failing that, the left side of the first rule. */
export function makeGrammar(all: GrammarRule[]): Grammar {
  if (all.length === 0) throw new InputError('The rules have no productions, so there is no grammar to parse with.');
  const distinct = new Map<string, GrammarRule>();
  for (const rule of all) getOrCreate(distinct, [rule.parent, ...rule.children].join(' '), () => rule);
  const rules = [...distinct.values()];
  const start = rules.some(({ parent }) => parent === 'S') ? 'S' : rules[0].parent;
  return {
    start,
    rules: [
      ...rules.filter(({ children }) => children.length > 1),
      ...orderUnary(rules.filter(({ children }) => children.length === 1)),
    ],
  };
}

/** The sentence's own grammar: the rules that its categories can feed and that the start symbol can reach. */
export function restrictGrammar({ start, rules }: Grammar, categories: string[][]): Grammar {
  const grow = (symbols: Set<string>, more: (rule: GrammarRule) => string[]) => {
    for (let size = -1; size < symbols.size;) {
      size = symbols.size;
      for (const rule of rules) for (const symbol of more(rule)) symbols.add(symbol);
    }
  };
  const fed = new Set(categories.flat());
  const isFed = ({ children }: GrammarRule) => children.every((child) => fed.has(child));
  grow(fed, (rule) => (isFed(rule) ? [rule.parent] : []));
  const reached = new Set([start]);
  grow(reached, (rule) => (reached.has(rule.parent) && isFed(rule) ? rule.children : []));
  return { start, rules: rules.filter((rule) => reached.has(rule.parent) && isFed(rule)) };
}
