import { counted, getOrCreate } from '../base/collections.ts';
import { InputError, LineError } from '../base/errors.ts';
import { checkLimit, LIMITS } from '../base/limits.ts';
import { linesOf } from '../formats/lines.ts';
import { normalForm } from '../text/token.ts';
import {
  type Attribute,
  ATTRIBUTES,
  type Label,
  type NodePattern,
  type Pattern,
  type Rule,
  type RuleSet,
  type Test,
} from './rule.ts';

export const RULES_VERSION = 1;

export interface RuleContext {
  /** The categories that trees of this language can have. */
  categories: ReadonlySet<string>;
  /** The rules that lie under the file, unless it says `standalone`. */
  base?: RuleSet;
}

const ARROW = /\s*(?:->|→|-->|=>)\s*/;
const LIST = /^@([\p{L}\d_-]+)\s*=(.*)$/u;
const NODE = String.raw`([^\s[\]>]+)\s*(?:\[([^\]]*)\])?`;
const PARENT_AND_CHILD = new RegExp(String.raw`^${NODE}\s*>\s*${NODE}$`);
const PRECEDENCE = { guard: 0, production: 1, pattern: 2, promote: 3 };

const fail = (reason: string): never => {
  throw new InputError(reason);
};
const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean);
const unwrapped = (text: string) => text.trim().replace(/^\((.*)\)$/, '$1');

function readLabels(text: string): Label[] {
  return wordsOf(unwrapped(text).replace(/[,;]/g, ' ')).map((label) =>
    /^[012]$/.test(label) ? (Number(label) as Label) : fail(`a label is 0, 1 or 2, not "${label}".`),
  );
}

function splitLabels(text: string): [body: string, labels?: Label[]] {
  const colon = Math.max(text.lastIndexOf(':'), text.lastIndexOf('：'));
  if (colon < 0 || /[\]"']/.test(text.slice(colon))) return [text];
  return [text.slice(0, colon).trim(), readLabels(text.slice(colon + 1))];
}

class RuleReader {
  readonly set: RuleSet;
  private readonly known: Set<string>;

  constructor(lines: string[], { categories, base }: RuleContext) {
    this.set = { rules: [], lexicon: new Map(), lists: new Map() };
    this.known = new Set(categories);
    // Lists and categories can be used above the line that defines them.
    for (const line of lines) {
      const list = LIST.exec(line);
      if (list) getOrCreate(this.set.lists, list[1].toLowerCase(), () => []).push(...wordsOf(normalForm(list[2])));
      else if (ARROW.test(line)) this.known.add(line.split(ARROW)[0].toUpperCase());
    }
    for (const [name, words] of base?.lists ?? []) if (!this.set.lists.has(name)) this.set.lists.set(name, words);
  }

  readLine(text: string, line: number): void {
    const version = /^version\s+(\d+)$/i.exec(text);
    if (version && Number(version[1]) > RULES_VERSION)
      fail(`these rules are from a newer Secateur (format ${version[1]}).`);
    if (!text || version || LIST.test(text) || /^standalone$/i.test(text)) return;
    const source = { line, text, inherited: false };
    const directive = /^(guard|promote)\b([^:]*):(.*)$/i.exec(text);
    if (directive) {
      const kind = directive[1].toLowerCase() as 'guard' | 'promote';
      const names = wordsOf(directive[2].toLowerCase());
      if (kind === 'guard' ? names.length !== 1 : names.length > 0 && names[0] !== 'unless') {
        fail(`write "${kind === 'guard' ? 'guard NAME' : 'promote unless GUARD …'}: PARENT > CHILD".`);
      }
      const [name, unless] = kind === 'guard' ? [names[0], []] : ['', names.slice(1)];
      this.set.rules.push({ ...source, kind, ...this.readPattern(directive[3]), label: 1, name, unless });
      return;
    }
    const [body, labels] = splitLabels(text);
    if (ARROW.test(body)) return this.readProduction(body, labels, source);
    if (!body.includes('>'))
      fail('this is no rule. Write "VP -> V NP PP : 1 1 2", or "VP > PP : 2", or start a comment with #.');
    const pattern = this.readPattern(body);
    if (labels?.length !== 1) return fail('a pattern ends in a colon and one label, as in "VP > PP : 2".');
    this.set.rules.push({ ...source, kind: 'pattern', ...pattern, label: labels[0], name: '', unless: [] });
  }

  private category(name: string): string {
    const category = name.toUpperCase();
    return this.known.has(category)
      ? category
      : fail(`"${name}" is not a category. To add one, give it a production of its own.`);
  }

  private readProduction(
    body: string,
    labels: Label[] | undefined,
    source: Pick<Rule, 'line' | 'text' | 'inherited'>,
  ): void {
    const [left, right, extra] = body.split(ARROW);
    if (wordsOf(left).length !== 1 || extra !== undefined)
      fail('a production has one category, one arrow, then its children.');
    const parent = left.toUpperCase();
    for (const alternative of right.match(/(?:"[^"]*"|[^|])+/g) ?? ['']) {
      const word = /^["“'‘](.+)["”'’]$/.exec(alternative.trim())?.[1];
      if (word) {
        const categories = getOrCreate(this.set.lexicon, normalForm(word), () => []);
        if (!categories.includes(parent)) categories.push(parent);
        continue;
      }
      const children = wordsOf(unwrapped(alternative)).map((name) => this.category(name));
      if (children.length === 0) fail('a production needs at least one child.');
      if (labels && labels.length !== children.length) {
        fail(
          `${children.length} ${children.length === 1 ? 'child' : 'children'}, but ${counted(labels.length, 'label')}.`,
        );
      }
      this.set.rules.push({ ...source, kind: 'production', parent, children, labels });
    }
  }

  private readPattern(text: string): Pick<Pattern, 'parent' | 'child'> {
    const match =
      PARENT_AND_CHILD.exec(text.trim()) ??
      fail('write a pattern as "PARENT[tests] > CHILD[tests]"; the tests can be left out.');
    const node = (categories: string, tests = ''): NodePattern => ({
      categories: categories === '*' ? undefined : new Set(categories.split('|').map((name) => this.category(name))),
      tests: wordsOf(tests.replace(/ ?(!?=|\|) ?/g, '$1')).map((test) => this.readTest(test)),
    });
    return { parent: node(match[1], match[2]), child: node(match[3], match[4]) };
  }

  private readTest(text: string): Test {
    const [, name, not, choices] =
      /^(\w+)(!?)=(.+)$/.exec(text) ?? fail(`write a test as name=value or name!=value, not "${text}".`);
    const attribute = name.toLowerCase() as Attribute;
    if (!Object.hasOwn(ATTRIBUTES, attribute))
      fail(`"${name}" is not a test. The tests are ${Object.keys(ATTRIBUTES).join(', ')}.`);
    const values = normalForm(choices)
      .split('|')
      .flatMap((value) =>
        /^@./.test(value) ? (this.set.lists.get(value.slice(1)) ?? fail(`the list ${value} is not defined.`)) : value,
      );
    const isPrefix = (value: string) => value.length > 1 && value.endsWith('*');
    return {
      attribute,
      negated: not === '!',
      values: new Set(values.filter((value) => !isPrefix(value))),
      prefixes: values.filter(isPrefix).map((value) => value.slice(0, -1)),
    };
  }
}

/** Reads as much of a rule file as it can, and returns an error for each line that it cannot. */
export function checkRules(text: string, context: RuleContext): { set: RuleSet; errors: LineError[] } {
  checkLimit(text.length, LIMITS.ruleChars, 'The rule file', 'characters');
  const lines = linesOf(text).map((line) =>
    line
      .replace(/\s+/g, ' ')
      .replace(/^ ?#.*| #(?: .*|[a-z].*)?$/i, '')
      .trim(),
  );
  const base = lines.some((line) => /^standalone$/i.test(line)) ? undefined : context.base;
  const reader = new RuleReader(lines, { ...context, base });
  const errors: LineError[] = [];
  lines.forEach((line, index) => {
    try {
      checkLimit(line.length, LIMITS.sentenceChars, 'the line', 'characters');
      reader.readLine(line, index + 1);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(new LineError(index + 1, error.message));
    }
  });
  checkLimit(reader.set.rules.length, LIMITS.rules, 'The rule file', 'rules');
  const inherited = (base?.rules ?? []).map((rule) => ({ ...rule, inherited: true }));
  // Guards come first wherever they stand; then the file's own rules; then those under it.
  const rank = (rule: Rule) => (rule.kind === 'guard' ? 0 : PRECEDENCE[rule.kind] + (rule.inherited ? 4 : 0));
  const rules = [...reader.set.rules, ...inherited].toSorted((a, b) => rank(a) - rank(b));
  return { set: { ...reader.set, rules }, errors };
}

export function readRules(text: string, context: RuleContext): RuleSet {
  const { set, errors } = checkRules(text, context);
  if (errors.length > 0) throw errors[0];
  return set;
}
