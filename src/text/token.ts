import type { Span } from '../base/span.ts';

/** A piece of a text. The offsets count UTF-16 code units, so `text === source.slice(start, end)`. */
export interface Token extends Span {
  text: string;
}

export type Tokenizer = (text: string) => Token[];

const PUNCTUATION = /^(?:(?![%&#@*§‰％])[\p{P}`])+$/u;
export const isPunctuation = (text: string): boolean => PUNCTUATION.test(text);

const SPELLING_VARIANTS = /``|''|--|[“”„«»‘’`´–—―…\u00ad\u200b\u2060\ufeff]/;

/** The form that models and rules see: lower case, with one spelling for each quote and dash. */
export function normalForm(text: string): string {
  const lower = text.toLowerCase();
  if (!SPELLING_VARIANTS.test(lower)) return lower;
  return lower
    .replace(/``|''|[“”„«»]/g, '"')
    .replace(/[‘’`´]/g, "'")
    .replace(/-{2,}|[—―]/g, '--')
    .replaceAll('–', '-')
    .replaceAll('…', '...')
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '');
}

/** Lays words out as a text, with a space after each word for which `spaceAfter` holds. */
export function layOut(words: string[], spaceAfter: (index: number) => boolean): { text: string; tokens: Token[] } {
  let text = '';
  const tokens = words.map((word, index) => {
    const start = text.length;
    text += word;
    const token = { text: word, start, end: text.length };
    if (index < words.length - 1 && spaceAfter(index)) text += ' ';
    return token;
  });
  return { text, tokens };
}

export function tokensMatching(pattern: RegExp, text: string): Token[] {
  const tokens: Token[] = [];
  for (const match of text.matchAll(pattern)) {
    tokens.push({ text: match[0], start: match.index, end: match.index + match[0].length });
  }
  return tokens;
}
