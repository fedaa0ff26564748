import type { Rendering } from '../text/joiner.ts';
import { countChars, countWords, type Lengths } from '../text/length.ts';
import type { Token } from '../text/token.ts';

export interface KeptToken extends Token {
  /** Whether the token is in the result's text. */
  kept: boolean;
}

interface Outcome {
  text: string;
  /** The source's tokens. Offsets count UTF-16 code units of the source. */
  tokens: KeptToken[];
  /** The lengths of `text`. */
  lengths: Lengths;
}

export type Compression = Outcome &
  (
    | {
        /** `optimal`: proven best. `feasible`: within the budget, from a solver that stopped early or proves nothing. */
        status: 'optimal' | 'feasible';
        objective: number;
        message?: string;
      }
    | {
        /** The budget cannot be met. `text` is the nearest compression that is possible. */
        status: 'infeasible';
        objective: number;
        /** What stands in the way. */
        message: string;
      }
    | {
        /** The input was refused. `text` is the input, unchanged. */
        status: 'error';
        objective: null;
        message: string;
      }
  );

export type Status = Compression['status'];

export function outcomeOf(
  tokens: Token[],
  { text, kept, lengths }: Pick<Rendering, 'text' | 'kept' | 'lengths'>,
): Outcome {
  return {
    text,
    tokens: tokens.map(({ text: own, start, end }, index) => ({ text: own, start, end, kept: kept[index] })),
    lengths,
  };
}

export function unchanged(text: string, tokens: Token[]): Outcome {
  return outcomeOf(tokens, {
    text,
    kept: tokens.map(() => true),
    lengths: { words: countWords(text), chars: countChars(text), tokens: tokens.length },
  });
}

export const refused = (text: string, message: string, tokens: Token[] = []): Compression => ({
  status: 'error',
  objective: null,
  ...unchanged(text, tokens),
  message,
});
