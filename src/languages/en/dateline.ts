import type { Token } from '../../text/token.ts';

const NAME = String.raw`\p{Lu}[\p{L}.]*`;
const CAPITALS = String.raw`\p{Lu}{3,}(?: \p{Lu}{2,}){0,2}`;
const DATE = String.raw`(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d\d?(?:, \d{4})?`;
const AGENCY = String.raw`\([\p{L} ./]{2,24}\)|/[\p{L} -]{2,24}/`;
const DASH = String.raw` -+ | ?[–—] ?| ?--+ ?|[-:] | (?:>>|\||'{2,4}) `;
const OPENER = 'The|An?|Two|Three|Several|Some|In|After|As|When|With|Police|Authorities|Officials';

const DATELINES = [
  // "DEARBORN, Mich. (AP) - "
  String.raw`${NAME}(?:,? (?:${NAME}|\d{1,4})){0,5},?(?:(?: ?(?:${AGENCY}))?(?:${DASH})|(?<=\d|\p{Lu}{3}) (?:${AGENCY}) )`,
  // Copying can lose the dash: "Karachi, Apr 9 ", "RICHMOND, Calif. ", "FRANKFURT, Germany " before "A".
  String.raw`(?:${NAME},? ){1,3}(?<=, )${DATE} `,
  String.raw`${CAPITALS}, (?!Inc|Ltd|Corp|Co\.|Mr|Dr|St|Jr)(?:\p{Lu}\p{Ll}{1,4}\.|\p{Lu}\.\p{Lu}\.) `,
  String.raw`${CAPITALS}(?:,(?: \p{Lu}\p{Ll}+){1,3})? (?=(?:${OPENER}) .{0,12}\p{Ll})`,
].map((source) => new RegExp(String.raw`^\s*${source}(?=["“\x60]*\p{Lu})`, 'u'));
const LEAST_AFTER_DATELINE = 6;

/** How many tokens a dateline or a speaker's name takes up. */
export function datelineLength(text: string, tokens: Token[]): number {
  const end = DATELINES.reduce((found, dateline) => found || (dateline.exec(text)?.[0].length ?? 0), 0);
  const length = tokens.findIndex((token) => token.start >= end);
  return tokens.length - length >= LEAST_AFTER_DATELINE ? Math.max(0, length) : 0;
}
