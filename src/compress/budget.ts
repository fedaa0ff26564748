import { counted } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { type Lengths, type Unit, UNIT_NOUNS, UNITS } from '../text/length.ts';

/** Every length is of the final text. Minima and maxima are hard; a rate or a target is met as nearly as possible. */
export interface BudgetOptions {
  /** Words as a word processor counts them. */
  minWords?: number;
  maxWords?: number;
  /** Tokens as the papers count them, punctuation included. */
  minTokens?: number;
  maxTokens?: number;
  /** Characters as a reader sees them (graphemes), spaces included. */
  minChars?: number;
  maxChars?: number;
  /** Aim at this share of the tokens, above 0 and at most 1. */
  rate?: number;
  /** Aim at this many tokens, or characters. */
  targetTokens?: number;
  targetChars?: number;
}

export interface Bound {
  unit: Unit;
  min: number;
  max: number;
}

export const BOUND_OPTIONS = {
  words: ['minWords', 'maxWords'],
  chars: ['minChars', 'maxChars'],
  tokens: ['minTokens', 'maxTokens'],
} as const;

const TARGETS = ['rate', 'targetTokens', 'targetChars'] as const;
export const BUDGET_OPTIONS = [...Object.values(BOUND_OPTIONS).flat(), ...TARGETS];

export function checkBudget(options: BudgetOptions): void {
  for (const name of BUDGET_OPTIONS) {
    const value: unknown = options[name];
    if (value === undefined) continue;
    if (name === 'rate') {
      if (typeof value !== 'number' || !(value > 0 && value <= 1))
        throw new InputError(`The rate is a share above 0 and at most 1, such as 0.7, not ${String(value)}.`);
    } else if (!Number.isInteger(value) || (value as number) < (name.startsWith('min') ? 0 : 1)) {
      throw new InputError(
        `${name} is a whole number, at least ${name.startsWith('min') ? 0 : 1}, not ${JSON.stringify(value)}.`,
      );
    }
  }
  if (TARGETS.filter((name) => options[name] !== undefined).length > 1)
    throw new InputError('Give only one of rate, targetTokens and targetChars.');
  for (const { unit, min, max } of boundsOf(options)) {
    if (min > max)
      throw new InputError(
        `The minimum of ${counted(min, UNIT_NOUNS[unit])} is above the maximum of ${max}. Lower the one or raise the other.`,
      );
  }
}

export function boundsOf(options: BudgetOptions): Bound[] {
  return UNITS.flatMap((unit) => {
    const [min, max] = BOUND_OPTIONS[unit].map((name) => options[name]);
    return !min && max === undefined ? [] : { unit, min: min ?? 0, max: max ?? Infinity };
  });
}

export function targetOf(
  { rate, targetTokens, targetChars }: BudgetOptions,
  tokens: number,
): { unit: Unit; length: number } | undefined {
  if (targetChars !== undefined) return { unit: 'chars', length: targetChars };
  const length = targetTokens ?? (rate === undefined ? undefined : rate * tokens);
  return length === undefined ? undefined : { unit: 'tokens', length };
}

export const isWithin = (lengths: Lengths, bounds: Bound[]): boolean =>
  bounds.every(({ unit, min, max }) => lengths[unit] >= min && lengths[unit] <= max);

/** The length nearest to a span of lengths. A tie goes to the longer, which loses less. */
export function nearest(lengths: number[], min: number, max = min): number {
  const distance = (length: number) => Math.max(min - length, length - max, 0);
  return lengths.reduce((best, length) => (distance(length) <= distance(best) ? length : best));
}

export function describeBound({ unit, min, max }: Bound): string {
  const noun = UNIT_NOUNS[unit];
  if (max === Infinity) return `at least ${counted(min, noun)}`;
  if (min === max) return `exactly ${counted(max, noun)}`;
  return min === 0 ? `at most ${counted(max, noun)}` : `${min} to ${counted(max, noun)}`;
}
