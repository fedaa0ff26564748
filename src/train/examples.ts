import { counted } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import type { Pair } from '../evaluate/pair.ts';
import type { Language } from '../languages/language.ts';
import type { Token } from '../text/token.ts';
import { keptShares } from './align.ts';
import type { Progress } from './progress.ts';
import { restoreLossyPairs } from './restore.ts';

export interface Examples<T> {
  examples: T[];
  /** What was skipped, with counts and the first line numbers. */
  notes: string[];
}

const SHOWN_LINES = 8;

/** Aligns each pair with our tokens. Those that are no deletions, or too long, are counted and skipped. */
export function examplesOf<T>(
  language: Language,
  pairs: Pair[],
  make: (text: string, tokens: Token[], keep: number[]) => T,
  progress: Progress,
): Examples<T> {
  const skipped = {
    'whose compression is not a deletion of its sentence': [] as number[],
    'past the limit on tokens': [] as number[],
  };
  const examples = restoreLossyPairs(pairs).flatMap((pair, index) => {
    if (index % 200 === 0) progress('Parsing', index / pairs.length);
    const tokens = pair.text.length <= LIMITS.sentenceChars ? language.tokenize(pair.text) : undefined;
    const isTooLong = !tokens || tokens.length > LIMITS.sentenceTokens;
    const keep = isTooLong ? undefined : keptShares(pair, tokens, language.units);
    if (tokens && keep?.some(Boolean)) return [make(pair.text, tokens, keep)];
    skipped[isTooLong ? 'past the limit on tokens' : 'whose compression is not a deletion of its sentence'].push(
      pair.line,
    );
    return [];
  });
  const notes = Object.entries(skipped).flatMap(([reason, lines]) => {
    const shown = `${lines.slice(0, SHOWN_LINES).join(', ')}${lines.length > SHOWN_LINES ? ', …' : ''}`;
    return lines.length
      ? `Skipped ${counted(lines.length, 'pair')} ${reason} (line${lines.length > 1 ? 's' : ''} ${shown}).`
      : [];
  });
  if (examples.length === 0) throw new InputError(['There is no usable pair.', ...notes].join(' '));
  return { examples, notes };
}
