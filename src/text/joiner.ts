import { someIn, type Span } from '../base/span.ts';
import { countChars, countWords, endsRun, type Lengths, startsRun, type Unit } from './length.ts';
import { isDerived, isQuote, type Marks } from './marks.ts';
import type { Token } from './token.ts';

/** A separator is written between two kept tokens when the first lies in `before` and the second in `after`. */
export interface Claim {
  separator: number;
  before: Span;
  after: Span;
}

/** All that is needed to turn kept tokens into text. Plain data. */
export interface Layout extends Marks {
  text: string;
  tokens: Token[];
  /** Whether the language puts spaces between words. */
  spaced: boolean;
  /** Earlier claims win. */
  claims: Claim[];
  /** For each token that is an indefinite article, true. */
  isArticle: boolean[];
  /** The article that each token takes, where one can come before it. */
  articles: string[];
  /** Separators and quotation marks that the user took in hand: they are kept only if chosen. */
  manual: number[];
}

export interface Rendering {
  text: string;
  /** Whether each token is in the text. */
  kept: boolean[];
  /** Each token as the text spells it. */
  spellings: string[];
  /** The space written before each kept token. */
  spaces: string[];
  lengths: Lengths;
}

const LATIN_EDGE = /[a-z\d]/i;
const NONE: number[] = [];

/** Joins kept tokens into text, and tells what each pair of them costs in that text. Positions run from -1 to the count of tokens. */
export class Joiner {
  private readonly layout: Layout;
  private readonly size: number;
  /** How many tokens before each position a solver chooses. */
  private readonly chosenBefore = [0];
  private readonly automatic: boolean[];
  /** The claimed separator of each pair, plus one; made when first needed. */
  private claimed?: Uint8Array;
  private sizes?: { chars: number; words: number; startsRun: boolean; endsRun: boolean }[];

  constructor(layout: Layout) {
    this.layout = layout;
    this.size = layout.tokens.length;
    this.automatic = layout.kinds.map((kind, index) => isDerived(kind) && !layout.manual.includes(index));
    layout.kinds.forEach((kind, index) => this.chosenBefore.push(this.chosenBefore[index] + Number(!isDerived(kind))));
  }

  /** Whether the token follows from its neighbours, and so is no choice of a solver's. */
  isAutomatic(token: number): boolean {
    return this.automatic[token];
  }

  /** The separators written between two consecutive kept tokens. */
  separators(a: number, b: number): number[] {
    const { kinds } = this.layout;
    if (b === a + 1) return NONE;
    if (this.chosenBefore[b] === this.chosenBefore[a + 1]) {
      const all: number[] = [];
      for (let token = a + 1; token < b; token++)
        if (kinds[token] === 'separator' && this.automatic[token]) all.push(token);
      return all;
    }
    if (a < 0 || b === this.size || (kinds[a] !== 'word' && kinds[a] !== 'close')) return NONE;
    if (kinds[b] !== 'word' && kinds[b] !== 'open') return NONE;
    const separator = (this.claimed ??= this.paintClaims())[a * this.size + b] - 1;
    return separator < 0 ? NONE : [separator];
  }

  private paintClaims(): Uint8Array {
    const claimed = new Uint8Array(this.size * this.size);
    for (const { separator, before, after } of this.layout.claims.toReversed()) {
      if (!this.automatic[separator]) continue;
      for (let a = before.start; a < before.end; a++)
        claimed.fill(separator + 1, a * this.size + after.start, a * this.size + after.end);
    }
    return claimed;
  }

  /** "the U.S." needs no second full stop. */
  private swallows(a: number, b: number): boolean {
    const { tokens } = this.layout;
    return (
      a >= 0 &&
      tokens[b].text === '.' &&
      this.chosenBefore[b] > this.chosenBefore[a + 1] &&
      tokens[a].text.endsWith('.')
    );
  }

  private space(a: number, b: number): string {
    const { text, tokens, kinds, spaced } = this.layout;
    if (a < 0) return '';
    if (b === a + 1) return text.slice(tokens[a].end, tokens[b].start);
    const touches = (token: number) => tokens[token - 1].end === tokens[token].start;
    const between = { start: a + 1, end: b };
    if (!someIn(between, (token) => !isQuote(kinds[token]))) {
      const wasApart = someIn({ start: a + 1, end: b + 1 }, (token) => !touches(token));
      return wasApart || (spaced && kinds[a] === 'word' && kinds[b] === 'word' && !/^['’]/.test(tokens[b].text))
        ? ' '
        : '';
    }
    if (touches(b) && kinds[b] !== 'word' && kinds[b] !== 'open' && kinds[b] !== 'open-quote') return '';
    const isDash = kinds[a] === 'separator' && /^[-–—]/.test(tokens[a].text);
    if (touches(a + 1) && (kinds[a] === 'open' || kinds[a] === 'open-quote' || isDash)) return '';
    return spaced || (LATIN_EDGE.test(text[tokens[a].end - 1]) && LATIN_EDGE.test(text[tokens[b].start])) ? ' ' : '';
  }

  /** Token a as it is spelled before b. */
  private spelling(a: number, b: number): string {
    const { tokens, isArticle, articles } = this.layout;
    const { text } = tokens[a];
    if (!isArticle[a] || !articles[b] || this.chosenBefore[b] === this.chosenBefore[a + 1]) return text;
    return text[0] + (text === 'AN' ? articles[b].toUpperCase() : articles[b]).slice(1);
  }

  /** What the text grows by when b is kept next after a. */
  cost(unit: Unit, a: number, b: number): number {
    let cost = 0;
    let last = a;
    for (const separator of this.separators(a, b)) {
      cost += this.costAfter(unit, last, separator);
      last = separator;
    }
    if (b === this.size || this.swallows(last, b)) return cost;
    const respelled = unit === 'chars' && a >= 0 ? this.spelling(a, b).length - this.layout.tokens[a].text.length : 0;
    return cost + respelled + this.costAfter(unit, last, b);
  }

  private costAfter(unit: Unit, a: number, b: number): number {
    if (unit === 'tokens') return 1;
    const sizes = (this.sizes ??= this.layout.tokens.map(({ text }) => ({
      chars: countChars(text),
      words: countWords(text),
      startsRun: startsRun(text),
      endsRun: endsRun(text),
    })));
    const space = this.space(a, b);
    if (unit === 'chars') return sizes[b].chars + (space.length < 2 ? space.length : countChars(space));
    return (
      sizes[b].words -
      Number(a >= 0 && sizes[a].endsRun && sizes[b].startsRun && (space === '' || (space !== ' ' && !/\s/.test(space))))
    );
  }

  /** Quotation marks come back around each quotation that is kept whole, while `fits` allows. */
  render(chosen: readonly number[], fits: (lengths: Lengths) => boolean = () => true): Rendering {
    const { tokens, kinds, quotations, manual } = this.layout;
    const kept = tokens.map(() => false);
    const spellings = tokens.map((token) => token.text);
    for (let i = 0, a = -1; i <= chosen.length; a = chosen[i++]) {
      const b = i < chosen.length ? chosen[i] : this.size;
      const separators = this.separators(a, b);
      for (const separator of separators) kept[separator] = true;
      if (b === this.size) break;
      kept[b] = !this.swallows(separators.at(-1) ?? a, b);
      if (a >= 0) spellings[a] = this.spelling(a, b);
    }
    this.capitalize(kept, spellings);

    let rendering = this.write(kept, spellings);
    const isCut = (token: number) => kinds[token] === 'word' && !kept[token];
    const restore = (marks: number[]) => {
      const quoted = this.write(
        kept.map((value, token) => value || (marks.includes(token) && !manual.includes(token))),
        spellings,
      );
      if (!fits(quoted.lengths)) return;
      rendering = quoted;
      for (const mark of marks) kept[mark] = quoted.kept[mark];
    };
    const isWhole = !someIn({ start: 0, end: this.size }, isCut);
    if (isWhole && kinds.some(isQuote)) restore(kinds.flatMap((kind, token) => (isQuote(kind) ? token : [])));
    for (const quotation of isWhole ? [] : quotations) {
      // With the speaker gone, the words are no longer a quotation.
      const hasFrame = chosen.some(
        (token) => kinds[token] === 'word' && (token < quotation.start || token >= quotation.end),
      );
      if (hasFrame && !someIn(quotation, isCut)) restore([quotation.start, quotation.end - 1]);
    }
    return rendering;
  }

  private capitalize(kept: boolean[], spellings: string[]): void {
    const { kinds } = this.layout;
    const first = kinds.findIndex((kind, token) => kind === 'word' && kept[token]);
    const sourceFirst = kinds.indexOf('word');
    // Names such as iPhone, and addresses, keep their spelling.
    if (
      first === sourceFirst ||
      /^\p{Ll}+$/u.test(spellings[sourceFirst]) ||
      !/^\p{Ll}[\p{Ll}\p{M}'’]*(?:-[\p{L}\p{M}'’-]*)?\.?$/u.test(spellings[first])
    )
      return;
    const capital = spellings[first][0].toUpperCase();
    if (capital.length === 1 && this.layout.spaced) spellings[first] = capital + spellings[first].slice(1);
  }

  private write(kept: boolean[], spellings: string[]): Rendering {
    let [text, last, tokens] = ['', -1, 0];
    const spaces = kept.map(() => '');
    kept.forEach((isKept, token) => {
      if (!isKept) return;
      spaces[token] = this.space(last, token);
      text += spaces[token] + spellings[token];
      last = token;
      tokens++;
    });
    return {
      text,
      kept: [...kept],
      spellings,
      spaces,
      lengths: { words: countWords(text), chars: countChars(text), tokens },
    };
  }
}
