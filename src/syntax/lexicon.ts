import { hashText } from '../learn/hash.ts';

/** What is known of each word from outside the treebank, in columns. Row 0 stands for every unknown word. */
export interface Lexicon {
  /** Hashes of normal forms, ascending from row 1. */
  keys: Int32Array;
  /** Word clusters at two grains. */
  fine: Uint16Array;
  coarse: Uint8Array;
  /** Names the set of tags that the word takes in tagged text or in a dictionary. */
  tagClass: Uint16Array;
  /** How common the word is, on a log scale. */
  frequency: Uint8Array;
}

export function rowOfHash({ keys }: Lexicon, key: number): number {
  let low = 1;
  let high = keys.length - 1;
  while (low <= high) {
    const middle = (low + high) >>> 1;
    if (keys[middle] === key) return middle;
    if (keys[middle] < key) low = middle + 1;
    else high = middle - 1;
  }
  return 0;
}

export const rowOf = (lexicon: Lexicon, form: string): number => rowOfHash(lexicon, hashText(form));
