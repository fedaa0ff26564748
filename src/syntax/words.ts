import { hashText, mix } from '../learn/hash.ts';
import { normalForm } from '../text/token.ts';
import { type Lexicon, rowOfHash } from './lexicon.ts';

/** Everything about a word that does not depend on its neighbours, as numbers for feature templates. */
export interface Word {
  form: string;
  hash: number;
  /** The word's row in the lexicon. */
  row: number;
  shape: number;
  capital: boolean;
  fine: number;
  coarse: number;
  tagClass: number;
  frequency: number;
  /** The hashes of the first one to three, and the last one to four, characters. */
  prefixes: number[];
  suffixes: number[];
}

/** Numbers differ without end, and models care only that they are numbers. Years keep their own shape. */
export const lexicalForm = (form: string): string => (/\d/.test(form) ? form.replace(/\d+(?:[.,:]\d+)*/g, '0') : form);

function shapeOf(text: string): number {
  const kinds = text
    .replace(/\p{Ll}/gu, 'x')
    .replace(/\p{Lu}/gu, 'X')
    .replace(/\p{Lo}/gu, 'o')
    .replace(/\p{N}/gu, '0');
  return hashText(kinds.replace(/([xX])\1+/g, '$1$1').replace(/(.)\1{4,}/g, '$1$1$1$1$1'));
}

function describe(lexicon: Lexicon, text: string, form: string): Word {
  const lexical = lexicalForm(form);
  const hash = hashText(lexical);
  const row = rowOfHash(lexicon, hash);
  const suffixes = [1, 2, 3, 4].map((length) => hashText(lexical, lexical.length - length));
  const shape = shapeOf(text);
  return {
    form,
    hash,
    row,
    shape,
    capital: /^\p{Lu}/u.test(text),
    fine: lexicon.fine[row] || mix(shape, suffixes[1]),
    coarse: lexicon.coarse[row] || shape,
    tagClass: lexicon.tagClass[row] || mix(shape, suffixes[1]),
    frequency: lexicon.frequency[row],
    prefixes: [1, 2, 3].map((length) => hashText(lexical, 0, length)),
    suffixes,
  };
}

/** Stands for the words beyond either end of a sentence. */
export const NO_WORD: Word = {
  form: '',
  hash: -1,
  row: 0,
  shape: -1,
  capital: false,
  fine: -1,
  coarse: -1,
  tagClass: -1,
  frequency: -1,
  prefixes: [-1, -1, -1],
  suffixes: [-1, -1, -1, -1],
};

export const wordAt = (words: Word[], index: number): Word =>
  index >= 0 && index < words.length ? words[index] : NO_WORD;

const CACHE_SIZE = 50_000;

export type WordReader = (text: string) => Word;

export function wordReader(lexicon: Lexicon, normalize: (text: string) => string = normalForm): WordReader {
  const cache = new Map<string, Word>();
  return (text) => {
    let word = cache.get(text);
    if (!word) {
      if (cache.size >= CACHE_SIZE) cache.clear();
      const composed = text.normalize();
      cache.set(text, (word = describe(lexicon, composed, normalize(composed))));
    }
    return word;
  };
}
