import type { Span } from '../base/span.ts';
import type { Pair } from '../evaluate/pair.ts';
import { isPunctuation, normalForm, type Token, type Tokenizer } from '../text/token.ts';

const comparable = (token: Token) => normalForm(token.text).replace(/^an$/, 'a');

/**
 * The positions in `source` that spell `target`, or undefined if it is no deletion of it.
 * Where a word repeats, the alignment with the fewest separate stretches wins, and then the earliest.
 */
export function alignSubsequence(source: string[], target: string[]): number[] | undefined {
  if (target.length === 0) return [];
  const stretches = target.map(() => source.map(() => Infinity));
  const from = target.map(() => source.map(() => -1));
  target.forEach((word, j) => {
    let cheapest = -1;
    source.forEach((candidate, i) => {
      if (j > 0 && i > 0 && stretches[j - 1][i - 1] < (stretches[j - 1][cheapest] ?? Infinity)) cheapest = i - 1;
      if (candidate !== word) return;
      if (j === 0) return void (stretches[0][i] = 1);
      if (cheapest < 0) return;
      const continues = stretches[j - 1][i - 1] <= stretches[j - 1][cheapest] + 1;
      from[j][i] = continues ? i - 1 : cheapest;
      stretches[j][i] = continues ? stretches[j - 1][i - 1] : stretches[j - 1][cheapest] + 1;
    });
  });
  const last = stretches[target.length - 1];
  const fewest = Math.min(...last);
  if (fewest === Infinity) return undefined;
  const positions = [last.indexOf(fewest)];
  for (let j = target.length - 1; j > 0; j--) positions.unshift(from[j][positions[0]]);
  return positions;
}

function spansOfMask({ text, tokens, keep }: Pair): Span[] | undefined {
  if (!tokens || !keep) return undefined;
  const spans: Span[] = [];
  let end = 0;
  for (const [index, token] of tokens.entries()) {
    const start = text.indexOf(token, end);
    if (start < 0 || text.slice(end, start).trim()) {
      // Corpora respell quotes and add full stops; a word that is missing means that the tokens are not of this text.
      if (isPunctuation(token)) continue;
      if (start < 0 || /[\p{L}\p{N}]/u.test(text.slice(end, start))) return undefined;
    }
    end = start + token.length;
    if (keep[0][index]) spans.push({ start, end });
  }
  return spans;
}

function spansByAlignment({ text, references }: Pair, split: Tokenizer): Span[] | undefined {
  const [source, target] = [split(text), split(references[0])];
  const align = (tokens: Token[]) => alignSubsequence(source.map(comparable), tokens.map(comparable));
  // People add or change punctuation as they shorten; that is still a deletion of words.
  const positions = align(target) ?? align(target.filter((token) => !isPunctuation(token.text)));
  return positions?.length ? positions.map((position) => source[position]) : undefined;
}

/** For each of our tokens, the share of it that the first reference keeps; undefined if the pair is no deletion. */
export function keptShares(pair: Pair, tokens: Token[], split: Tokenizer): number[] | undefined {
  const spans = pair.spans ?? spansOfMask(pair) ?? spansByAlignment(pair, split);
  return spans && sharesWithin(spans, pair.text, tokens);
}

export function sharesWithin(spans: Span[], text: string, tokens: Token[]): number[] {
  const kept = new Uint8Array(text.length);
  for (const { start, end } of spans) kept.fill(1, start, end);
  return tokens.map(
    ({ start, end }) => kept.subarray(start, end).reduce((total, value) => total + value, 0) / (end - start),
  );
}
