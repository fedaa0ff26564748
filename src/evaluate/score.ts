import { mean } from '../base/collections.ts';
import type { Language } from '../languages/language.ts';
import { normalForm } from '../text/token.ts';
import { bleu, overlap } from './metrics.ts';
import type { Pair } from './pair.ts';

export interface SentenceScore {
  /** From 0 to 100. */
  precision: number;
  recall: number;
  f1: number;
  /** From 0 to 1. `wordBleu` differs from `bleu` only where that counts characters. */
  bleu: number;
  wordBleu: number;
  /** The output's length as a share of the sentence's. */
  rate: number;
  /** The same for the references. */
  goldRate: number;
}

/** Spells a chunk of text as a run of the corpus's tokens, longest first, if it can be. */
function spellWith(vocabulary: Set<string>, chunk: string): string[] | undefined {
  const tails: (string[] | undefined)[] = [];
  tails[chunk.length] = [];
  for (let start = chunk.length - 1; start >= 0; start--) {
    for (let end = Math.min(chunk.length, start + 100); end > start && !tails[start]; end--) {
      const tail = tails[end];
      if (tail && vocabulary.has(chunk.slice(start, end))) tails[start] = [chunk.slice(start, end), ...tail];
    }
  }
  return tails[0];
}

/** Scores outputs for one pair: on the corpus's own tokens if it has any, else on ours; on characters for Chinese. */
export class PairScorer {
  readonly source: string[];
  readonly references: string[][];
  private readonly language: Language;
  private readonly pair: Pair;
  private readonly vocabulary?: Set<string>;
  private referenceWords?: string[][];

  constructor(language: Language, pair: Pair) {
    this.language = language;
    this.pair = pair;
    const { tokens, keep } = pair;
    if (language.spaced && tokens && keep) {
      this.source = tokens.map(normalForm);
      this.references = keep.map((mask) => this.source.filter((_, index) => mask[index]));
      this.vocabulary = new Set(this.source);
    } else {
      this.source = this.split(pair.text);
      this.references = pair.references.map((reference) => this.split(reference));
    }
  }

  private split(text: string): string[] {
    const ours = (piece: string) => this.language.units(piece).map((token) => normalForm(token.text));
    const { vocabulary } = this;
    if (!vocabulary) return ours(text);
    return text
      .split(/\s+/)
      .flatMap((chunk) =>
        vocabulary.has(normalForm(chunk))
          ? normalForm(chunk)
          : (spellWith(vocabulary, normalForm(chunk)) ?? ours(chunk)),
      );
  }

  /** The references' mean length in the unit of a budget: our own tokens, or characters for Chinese. */
  goldLength(): number {
    return Math.max(
      1,
      Math.round(mean(this.pair.references.map((reference) => this.language.units(reference).length))),
    );
  }

  scoreText(text: string, mu = 1): SentenceScore {
    return this.score(this.split(text), mu, text);
  }

  score(output: string[], mu = 1, text = output.join('')): SentenceScore {
    const { precision, recall, f } = overlap(output, this.references, mu);
    const own = bleu(output, this.references);
    const words = (piece: string) => this.language.tokenize(piece).map((token) => normalForm(token.text));
    const wordBleu = this.language.spaced
      ? own
      : bleu(words(text), (this.referenceWords ??= this.pair.references.map(words)));
    const size = Math.max(1, this.source.length);
    return {
      precision: 100 * precision,
      recall: 100 * recall,
      f1: 100 * f,
      bleu: own,
      wordBleu,
      rate: output.length / size,
      goldRate: mean(this.references.map(({ length }) => length)) / size,
    };
  }
}
