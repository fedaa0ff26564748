import type { Span } from '../base/span.ts';
import { isPunctuation, normalForm, type Token } from './token.ts';

/**
 * What a token is to the output step. Words, brackets and the final stop are chosen by a solver.
 * Separators and quotation marks are not: they follow from the words around them.
 */
export type Kind = 'word' | 'separator' | 'open-quote' | 'close-quote' | 'open' | 'close' | 'final';

export interface Marks {
  kinds: Kind[];
  /** Each from its opening mark to its closing mark. */
  quotations: Span[];
  brackets: Span[];
  /** Runs of tokens that are written as one word, such as "doesn't", "$5" and "well-known". */
  compounds: Span[];
}

export const isQuote = (kind: Kind): boolean => kind === 'open-quote' || kind === 'close-quote';
export const isDerived = (kind: Kind): boolean => kind === 'separator' || isQuote(kind);

const OPENING = '([{（《〈【〔';
const CLOSING = ')]}）》〉】〕';
const QUOTE = /^["'「」『』]$/;
const STOP = /^[.?!…。？！]+$/;
const JOINER = /^[-‐‑–/'’·•.:_\\]$/;
const WORD_EDGE = /[\p{L}\p{N}\p{Sc}%.]/u;

function opensQuotation(text: string, token: Token, alreadyOpen: boolean): boolean {
  if (/^[“‘「『«„`]/.test(token.text)) return true;
  if (/^(?:[”’」』»]|'')/.test(token.text)) return false;
  const freeBefore = /^$|[\s([—–]/.test(text[token.start - 1] ?? '');
  const freeAfter = /^$|[\s)\],.;:?!—–]/.test(text[token.end] ?? '');
  return freeBefore === freeAfter ? !alreadyOpen : freeBefore;
}

/** `isWord` names punctuation that the tagger took for a word, such as the apostrophe of "the boys' club". */
export function markTokens(text: string, tokens: Token[], spaced: boolean, isWord: (index: number) => boolean): Marks {
  const touches = (index: number) =>
    index > 0 && index < tokens.length && tokens[index - 1].end === tokens[index].start;
  const kinds = tokens.map(({ text: own, start, end }, index): Kind => {
    if (!isPunctuation(own)) return 'word';
    const joins =
      JOINER.test(own) &&
      touches(index) &&
      touches(index + 1) &&
      WORD_EDGE.test(text[start - 1]) &&
      WORD_EDGE.test(text[end]);
    const isSign = /^[-–]$/.test(own) && !touches(index) && /[\d\p{Sc}]/u.test(text[end] ?? '');
    return (joins && text[end] !== '.') || isSign || isWord(index) ? 'word' : 'separator';
  });
  if (!kinds.includes('word')) return { kinds: kinds.fill('word'), quotations: [], brackets: [], compounds: [] };

  const [quotations, brackets]: Span[][] = [[], []];
  const openBrackets: number[] = [];
  const openQuotes = new Map<string, number>();
  tokens.forEach((token, index) => {
    if (kinds[index] === 'word') return;
    const form = normalForm(token.text);
    if (OPENING.includes(form)) openBrackets.push(index);
    else if (CLOSING.includes(form)) {
      const start = openBrackets.pop();
      if (start === undefined || !kinds.slice(start, index).includes('word')) return;
      [kinds[start], kinds[index]] = ['open', 'close'];
      brackets.push({ start, end: index + 1 });
    } else if (QUOTE.test(form)) {
      const family = form.replace('」', '「').replace('』', '『');
      const start = openQuotes.get(family);
      const opens = opensQuotation(text, token, start !== undefined);
      kinds[index] = opens ? 'open-quote' : 'close-quote';
      if (opens) openQuotes.set(family, index);
      else if (start !== undefined && openQuotes.delete(family)) quotations.push({ start, end: index + 1 });
    }
  });

  const firstWord = kinds.indexOf('word');
  const isAside = (index: number) =>
    brackets.some(({ start, end }) => start > firstWord && start < index && index < end);
  const lastWord = kinds.lastIndexOf('word');
  const final = tokens.findLastIndex((token, index) => index > lastWord && STOP.test(token.text) && !isAside(index));
  if (final >= 0) kinds[final] = 'final';

  const compounds: Span[] = [];
  const isJoiner = (index: number) => isPunctuation(tokens[index].text);
  for (let index = 1; index < tokens.length; index++) {
    if (!touches(index) || kinds[index - 1] !== 'word' || kinds[index] !== 'word') continue;
    if (!spaced && !isJoiner(index - 1) && !isJoiner(index)) continue;
    const last = compounds.at(-1);
    if (last?.end === index) last.end++;
    else compounds.push({ start: index - 1, end: index + 1 });
  }
  return { kinds, quotations, brackets, compounds };
}
