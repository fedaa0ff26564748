import type { Span } from '../base/span.ts';

/** A sentence with one or more compressions of it. */
export interface Pair {
  /** Where it stands in its file, counted from 1. */
  line: number;
  text: string;
  references: string[];
  /** The corpus's own tokens, with a 0/1 mask over them for each reference. */
  tokens?: string[];
  keep?: number[][];
  /** The characters that the first reference keeps. */
  spans?: Span[];
  /** Penn tags and Stanford dependency labels for `tokens`. */
  pos?: string[];
  deprel?: string[];
  /** The corpus gave only tokens, and `text` is those joined. */
  tokensOnly?: boolean;
}

/** Enough of a corpus to tell its language. */
export const sampleText = (pairs: Pair[]): string =>
  pairs
    .slice(0, 30)
    .map(({ text }) => text)
    .join(' ');
