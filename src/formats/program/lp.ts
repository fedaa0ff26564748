import { InputError, LineError } from '../../base/errors.ts';
import { type Constraint, Draft, QUADRATIC_OBJECTIVE, unsupported } from './draft.ts';

const SECTIONS = {
  objective: /(?:max|min)(?:imi[sz]e|imum)?/,
  constraints: /subject\s+to|such\s+that|s\.t\.?|st\.?|lazy\s+constraints/,
  other: /sos|pwlobj|user\s+cuts|general\s+constraints/,
  bounds: /bounds?/,
  binary: /bin|binary|binaries/,
  general: /gen|generals?|integers?/,
  semi: /semi-continuous|semis?/,
  end: /end/,
};
type Section = keyof typeof SECTIONS;

/** A keyword opens its line. Before a comparison, or a colon with more to come, it is only a name. */
const HEADING = new RegExp(
  String.raw`^\s*(?:${Object.entries(SECTIONS)
    .map(([name, { source }]) => `(?<${name}>${source})`)
    .join('|')})(?::?\s*$|\s+(?![\s:<>=]|free\b))`,
  'i',
);
/** A number, a comparison, an arrow, a name, or any other character. Names such as x[1,2] hold brackets. */
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[<>]=?|=[<>=]?|->|[^\s+\-*^<>=:[\]\d.][^\s+\-*^<>=:]*|\S/gi;

const isNumber = (token = '') => /^\.?\d|^inf(?:inity)?$/i.test(token);
const isName = (token = '') => /^[^+\-*^<>=:[\]\d.]/.test(token) && !isNumber(token);
const isSign = (token?: string) => token === '+' || token === '-';
const isComparison = (token = '') => /^[<>=]/.test(token);

type Range = Pick<Constraint, 'lower' | 'upper'>;

/** Applies `range comparison value`, or with `reversed`, `value comparison range`. */
function limit(range: Range, comparison: string, value: number, reversed = false): void {
  if (!comparison.includes(reversed ? '<' : '>')) range.upper = value;
  if (!comparison.includes(reversed ? '>' : '<')) range.lower = value;
}

/** The tokens of one section, and the reading of them. */
class SectionReader {
  private readonly tokens: string[] = [];
  private readonly lines: number[] = [];
  private at = 0;
  private readonly draft: Draft;

  constructor(draft: Draft) {
    this.draft = draft;
  }

  add(text: string, line: number): void {
    for (const token of text.match(TOKEN) ?? []) {
      this.tokens.push(token);
      this.lines.push(line);
    }
  }

  read(section: Section): void {
    if (section === 'objective') this.objective();
    while (this.peek() !== undefined) {
      if (section === 'objective') this.expected('+ or -');
      else if (section === 'constraints') this.constraint();
      else if (section === 'bounds') this.bound();
      else if (section === 'binary' || section === 'general') this.integer(section === 'binary');
      else this.fail(unsupported(section === 'semi' ? 'semi-continuous variables' : 'this section'));
    }
  }

  private peek(ahead = 0): string | undefined {
    return this.tokens[this.at + ahead];
  }

  private fail(reason: string): never {
    throw new LineError(this.lines[Math.min(this.at, this.lines.length - 1)], reason);
  }

  private expected(what: string): never {
    const found = this.peek();
    this.fail(`expected ${what}, but ${found ? `found "${found.slice(0, 40)}"` : 'the section ends'}.`);
  }

  private take(test: (token?: string) => boolean, what: string): string {
    return test(this.peek()) ? this.tokens[this.at++] : this.expected(what);
  }

  private sign(): number {
    let sign = 1;
    while (isSign(this.peek())) if (this.tokens[this.at++] === '-') sign = -sign;
    return sign;
  }

  private number(): number {
    return this.sign() * Number(this.take(isNumber, 'a number').replace(/^inf.*/i, 'Infinity'));
  }

  private label(): string | undefined {
    return this.peek(1) === ':' ? this.tokens[(this.at += 2) - 2] : undefined;
  }

  /** Passes on each term of a sum, and returns the sum's constant. */
  private sum(onTerm: (name: string, value: number) => void, ifQuadratic: string): number {
    let constant = 0;
    if (this.peek() === undefined || isComparison(this.peek())) return constant;
    do {
      const sign = this.sign();
      const hasNumber = isNumber(this.peek());
      const value = hasNumber ? sign * this.number() : sign;
      if (hasNumber && this.peek() === '*') this.at++;
      if (hasNumber && !isName(this.peek())) constant += value;
      else if (this.peek() !== '[') onTerm(this.take(isName, 'a variable'), value);
      if (/^[[^*]/.test(this.peek() ?? '')) this.fail(ifQuadratic);
    } while (isSign(this.peek()));
    return constant;
  }

  /** The `3 <=` that opens `3 <= x + y <= 5`. */
  private openingLimit(range: Range): boolean {
    const signs = Number(isSign(this.peek()));
    if (!isNumber(this.peek(signs)) || !isComparison(this.peek(signs + 1))) return false;
    const value = this.number();
    limit(range, this.tokens[this.at++], value, true);
    return true;
  }

  private closingLimit(range: Range, isOptional: boolean): void {
    if (isOptional && !isComparison(this.peek())) return;
    limit(range, this.take(isComparison, '+, -, <=, >= or ='), this.number());
  }

  private objective(): void {
    this.label();
    this.draft.offset = this.sum((name, value) => (this.draft.variable(name).cost += value), QUADRATIC_OBJECTIVE);
  }

  private constraint(): void {
    const row = this.draft.constraint(this.label());
    const isRanged = this.openingLimit(row);
    const constant = this.sum((name, value) => this.draft.addTerm(row, name, value), unsupported('a quadratic row'));
    this.closingLimit(row, isRanged);
    [row.lower, row.upper] = [row.lower - constant, row.upper - constant];
    if (this.peek() === '->') this.fail(unsupported('an indicator row'));
    // Read as the start of the next row, the "+ y" of "x <= 3 + y" would make another program.
    if (this.lines[this.at] === this.lines[this.at - 1] && this.peek(1) !== ':')
      this.expected('the row to end after its one number');
  }

  private bound(): void {
    const range = { lower: NaN, upper: NaN };
    const isRanged = this.openingLimit(range);
    const variable = this.draft.variable(this.take(isName, 'a variable'));
    if (this.peek()?.toLowerCase() === 'free') {
      this.at++;
      [range.lower, range.upper] = [-Infinity, Infinity];
    } else this.closingLimit(range, isRanged);
    for (const side of ['lower', 'upper'] as const) if (!Number.isNaN(range[side])) variable[side] = range[side];
  }

  private integer(isBinary: boolean): void {
    const variable = this.draft.variable(this.take(isName, 'a variable'));
    variable.isInteger = true;
    if (isBinary) [variable.lower, variable.upper] = [Math.max(0, variable.lower), Math.min(1, variable.upper)];
  }
}

/** CPLEX's LP format. What stands above the objective is taken for a title. */
export function readLp(lines: string[]): Draft {
  const draft = new Draft();
  const sections: [Section, SectionReader][] = [];
  for (const [index, whole] of lines.entries()) {
    let text = whole.split('\\', 1)[0];
    if (/^\s*(?:max|min)\w*:.*;/i.test(text))
      throw new LineError(index + 1, 'this is the LP format of lp_solve. Save it as CPLEX LP or as MPS.');
    // An objective's keyword may also be its name, as in "max: 3 x".
    const heading = HEADING.exec(sections.length ? text : (text = text.replace(/^(\s*(?:max|min)\w*):/i, '$1 ')));
    const section = Object.keys(SECTIONS).find((name) => heading?.groups?.[name]) as Section | undefined;
    if (section === 'end' && sections.length > 0) {
      for (const [name, reader] of sections) reader.read(name);
      return draft;
    }
    if (section && (section === 'objective') === (sections.length === 0)) {
      if (section === 'objective') draft.maximize = /max/i.test(heading?.[0] ?? '');
      sections.push([section, new SectionReader(draft)]);
      text = text.slice(heading?.[0].length);
    }
    sections.at(-1)?.[1].add(text, index + 1);
  }
  throw new InputError(
    sections.length > 0
      ? 'The LP file has no End line; it may be cut off.'
      : 'This is neither an LP file (no line starts with Maximize or Minimize) nor an MPS file (no ROWS section).',
  );
}
