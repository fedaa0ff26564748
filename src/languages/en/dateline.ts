import type { Token } from '../../text/token.ts';

const DATELINE =
  /^\s*\p{Lu}[\p{L}.]*(?:,? (?:\p{Lu}[\p{L}.]*|\d{1,4})){0,5},?(?: ?\([\p{L} ./]{2,24}\))?(?: -+ | ?[–—] ?| ?--+ ?|: )(?=["“`]*\p{Lu})/u;
/** "Karachi, Apr 9 ", with nothing to end it. */
const BARE_DATELINE =
  /^\s*(?:\p{Lu}[\p{L}.]+,? ){1,3}(?<=, )(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d\d?(?:, \d{4})? (?=\p{Lu})/u;
const LEAST_AFTER_DATELINE = 6;

/** How many tokens a dateline or a speaker's name takes up: "DEARBORN, Mich. (AP) - ". */
export function datelineLength(text: string, tokens: Token[]): number {
  const end = (DATELINE.exec(text) ?? BARE_DATELINE.exec(text))?.[0].length ?? 0;
  const length = tokens.findIndex((token) => token.start >= end);
  return tokens.length - length >= LEAST_AFTER_DATELINE ? Math.max(0, length) : 0;
}
