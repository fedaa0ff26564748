import { getOrCreate } from '../../base/collections.ts';
import { checkLimit, LIMITS } from '../../base/limits.ts';
import type { Bracket } from '../tree.ts';
import type { Grammar, GrammarRule } from './grammar.ts';

/** The first children of one or more rules. Rules that begin alike share their work. */
interface Prefix {
  id: number;
  /** The prefix without its last symbol. Undefined for a single symbol, whose id is that symbol's. */
  shorter?: Prefix;
  symbol: number;
  longer: Map<number, Prefix>;
}

/**
 * A chart that counts, for every stretch of the sentence, the trees of each symbol and of each rule prefix. It finds the
 * trees that recursive descent would, and left recursion does not trouble it. Counts are exact below 2⁵³.
 */
export class Chart {
  readonly count: number;
  private readonly grammar: Grammar;
  private readonly categories: string[][];
  private readonly symbols = new Map<string, number>();
  private readonly prefixes: Prefix[] = [];
  private readonly bodies = new Map<GrammarRule, Prefix>();
  private readonly counts: Float64Array;

  /** `categories` are those that each token can have. */
  constructor(grammar: Grammar, categories: string[][]) {
    this.grammar = grammar;
    this.categories = categories;
    const add = (symbol: number, shorter?: Prefix) =>
      this.prefixes[this.prefixes.push({ id: this.prefixes.length, shorter, symbol, longer: new Map() }) - 1];
    for (const name of [
      grammar.start,
      ...categories.flat(),
      ...grammar.rules.flatMap(({ parent, children }) => [parent, ...children]),
    ]) {
      getOrCreate(this.symbols, name, () => add(this.prefixes.length).id);
    }
    for (const rule of grammar.rules) {
      const [first, ...rest] = rule.children.map((name) => this.idOf(name));
      this.bodies.set(
        rule,
        rest.reduce(
          (prefix, symbol) => getOrCreate(prefix.longer, symbol, () => add(symbol, prefix)),
          this.prefixes[first],
        ),
      );
    }
    const n = categories.length;
    checkLimit(
      ((n * n * n) / 6) * this.prefixes.length,
      10 * LIMITS.tableCells,
      'Parsing this sentence with this grammar',
      'steps',
      'Use the statistical parser.',
    );
    this.counts = new Float64Array(((n * (n + 1)) / 2) * this.prefixes.length);
    this.fill(n);
    this.count = this.at(0, n, this.idOf(grammar.start));
  }

  private idOf(name: string): number {
    return this.symbols.get(name) as number;
  }

  private cell(start: number, end: number): number {
    return ((end * (end - 1)) / 2 + start) * this.prefixes.length;
  }

  private at(start: number, end: number, prefix: number): number {
    return this.counts[this.cell(start, end) + prefix];
  }

  private fill(n: number): void {
    const { counts } = this;
    const joins = Int32Array.from(
      this.prefixes.flatMap(({ id, shorter, symbol }) => (shorter ? [id, shorter.id, symbol] : [])),
    );
    const completions = this.grammar.rules.map((rule) => [
      this.idOf(rule.parent),
      (this.bodies.get(rule) as Prefix).id,
    ]);
    for (let end = 1; end <= n; end++) {
      for (const category of this.categories[end - 1]) counts[this.cell(end - 1, end) + this.idOf(category)] = 1;
      for (let start = end - 1; start >= 0; start--) {
        const whole = this.cell(start, end);
        for (let split = start + 1; split < end; split++) {
          const [left, right] = [this.cell(start, split), this.cell(split, end)];
          for (let i = 0; i < joins.length; i += 3) {
            const before = counts[left + joins[i + 1]];
            if (before > 0 && counts[right + joins[i + 2]] > 0)
              counts[whole + joins[i]] += before * counts[right + joins[i + 2]];
          }
        }
        for (const [parent, body] of completions) counts[whole + parent] += counts[whole + body];
      }
    }
  }

  /** The tree with this number, counted from 0, built without listing the others. */
  tree(index: number): Bracket {
    return this.phrase(this.idOf(this.grammar.start), 0, this.categories.length, index);
  }

  private phrase(symbol: number, start: number, end: number, index: number): Bracket {
    const category = [...this.symbols.keys()][symbol];
    if (end === start + 1 && this.categories[start].includes(category) && index-- === 0)
      return { category, start, end, children: [] };
    for (const rule of this.grammar.rules) {
      if (rule.parent !== category) continue;
      const body = this.bodies.get(rule) as Prefix;
      if (index < this.at(start, end, body.id))
        return { category, start, end, children: this.children(body, start, end, index) };
      index -= this.at(start, end, body.id);
    }
    throw new RangeError('There is no tree with that number');
  }

  private children({ shorter, symbol }: Prefix, start: number, end: number, index: number): Bracket[] {
    if (!shorter) return [this.phrase(symbol, start, end, index)];
    for (let split = end - 1; split > start; split--) {
      const lasts = this.at(split, end, symbol);
      const ways = lasts && this.at(start, split, shorter.id) && lasts * this.at(start, split, shorter.id);
      if (index < ways)
        return [
          ...this.children(shorter, start, split, Math.floor(index / lasts)),
          this.phrase(symbol, split, end, index % lasts),
        ];
      index -= ways;
    }
    throw new RangeError('There is no tree with that number');
  }

  /** The first token that no sentence of the grammar can have there (the count of tokens if it just ends too soon), and what could stand there. */
  stuck(): { token: number; expected: string[] } {
    const { rules, start: root } = this.grammar;
    const expected: Set<string>[] = [];
    for (let end = 0; ; end++) {
      const next = new Set(end === 0 ? [root] : []);
      for (const rule of rules) {
        let prefix = (this.bodies.get(rule) as Prefix).shorter;
        for (let place = rule.children.length - 1; prefix; prefix = prefix.shorter, place--) {
          const { id } = prefix;
          if (expected.some((wanted, start) => wanted.has(rule.parent) && this.at(start, end, id) > 0))
            next.add(rule.children[place]);
        }
      }
      for (const symbol of next) for (const rule of rules) if (rule.parent === symbol) next.add(rule.children[0]);
      expected.push(next);
      if (this.categories[end]?.some((category) => next.has(category))) continue;
      return { token: end, expected: [...next].filter((symbol) => !rules.some(({ parent }) => parent === symbol)) };
    }
  }
}
