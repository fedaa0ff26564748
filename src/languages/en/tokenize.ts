import { wordSet } from '../../base/collections.ts';
import { ALPHANUMERIC, ANY_CHARACTER, EMAIL, EMOJI, LETTER, NUMBER, URL_PATTERN } from '../../text/patterns.ts';
import type { Token } from '../../text/token.ts';

const source = String.raw;
const anyOf = (words: string): string => `(?:${[...wordSet(words)].join('|')})`;
const WORD_END = `(?!${ALPHANUMERIC})`;

/** Abbreviations that lead into a name or a number, and so never end a sentence. */
export const LEADING_ABBREVIATIONS = wordSet(`mr mrs ms messrs dr prof rev fr st mt ft gen col lt sgt cpl capt cmdr adm
  maj brig pvt pte pfc spc det insp supt const gov govs sen sens rep reps pres hon atty vs v cf approx vol pp`);
const ABBREVIATIONS = new Set([
  ...LEADING_ABBREVIATIONS,
  ...wordSet(`jr sr esq inc corp co ltd bros plc pty dept univ assn ave blvd rd hwy etc esp ext attn oz lb lbs yrs mins
    jan feb apr jun jul aug sep sept oct nov dec tues tue thu thur thurs fri ala ariz calif colo conn fla ga kan ky md
    mich minn mont neb nev okla tenn va vt wis wyo ont`),
]);
/** These are words too, so they take a full stop only before a number. */
const BEFORE_NUMBERS = wordSet('no nos fig figs art sec para mar rs');
/** These are words too, so they take a full stop only with a capital and before more of the sentence. */
const PLACE_ABBREVIATIONS = wordSet('ill ind mass miss mo ore pa wash la del ark mon wed sat sun');

const PREFIX = anyOf(`e non mid pre anti re post co over pro multi ex sub semi neo cross un inter intra counter vice
  bi tri ultra macro micro mis de x`);
const DOMAIN = anyOf('com org net edu gov io uk ca au de doc docx pdf xls htm html jpg gif txt');
const UNIT = anyOf('am pm km kg mg ml mm cm mph lb lbs oz ft gb mb k m bn min mins hr hrs yr yrs p');

const TOKEN = new RegExp(
  [
    URL_PATTERN,
    EMAIL,
    source`(?:[a-z\d\-]{1,63}\.){1,5}${DOMAIN}${WORD_END}(?:/[\w/\-?=&%]*)?`,
    EMOJI,
    source`(?:[a-z]\.){2,}(?![a-z]\b)|[a-z](?:\.[a-z])+${WORD_END}|ph\.d\.?`,
    source`[a-z]{1,2}&[a-z]{1,2}${WORD_END}|b/c|w/o${WORD_END}|w/|n/a${WORD_END}`,
    source`(?<!\S)[:;=]-?[)(dp](?![\w)])|[#@][a-z]\w*`,
    source`(?:us|a|c|nz|hk|s)\$`,
    source`\d{1,2}/\d{1,2}/\d{2,4}|(?:\d-)?(?:\d{3}[\-/])?\d{3}-\d{4}(?!\d)|\d{5}-\d{4}|\d{4}-\d\d-\d\d|\d/\d${WORD_END}`,
    source`(?<![\w.])['’]\d\ds?${WORD_END}(?!['’])|\d{2,4}['’]s${WORD_END}`,
    source`${NUMBER}(?:(?=${UNIT}${WORD_END})|${WORD_END})|\d+(?:[.,]\d+)+|(?<!\S)\.\d+`,
    source`n['’]t${WORD_END}|['’´](?:s|m|d|ll|re|ve|em)${WORD_END}`,
    source`${LETTER}{1,12}?(?=n['’´]t${WORD_END})|n´t`,
    source`(?:${PREFIX}-(?=${ALPHANUMERIC}))?${ALPHANUMERIC}+(?:['’](?!(?:s|m|d|ll|re|ve)${WORD_END})${LETTER}+)*`,
    source`\.{2,}(?![?!])|[.?!]*[?!][.?!]*|-{2,}[=\-]*|\*+|={2,}|\+{2,}|\${2,}|<{2,}|>{2,}|,{2,}|~+|''|\x60\x60`,
    ANY_CHARACTER,
  ].join('|'),
  'iuy',
);

/** Words that are written as one and parsed as two, with the length of the first part. */
const FUSED = new Map(
  [
    ...wordSet(`can|not gon|na wan|na got|ta out|ta do|nt does|nt did|nt is|nt was|nt are|nt ca|nt wo|nt would|nt
    could|nt should|nt have|nt has|nt i|m i|ve that|s there|s what|s you|re they|re a|lot`),
  ].map((word) => [word.replace('|', ''), word.indexOf('|')]),
);

/** Most tokens are plain letters, a comma or the last stop. They skip the long pattern, which is slow even to compile. */
const PLAIN_WORD = /[A-Za-z]+(?=[,.]? |\.?\n?$)|,(?= )|\.(?= |\n?$)/y;
const SPACE = /[\s\u200b\u2060]*/y;

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

function ownsFullStop(word: string, following: string): boolean {
  const lower = word.toLowerCase();
  if (ABBREVIATIONS.has(lower)) return true;
  if (BEFORE_NUMBERS.has(lower)) return /^ ?\d/.test(following);
  if (word === lower) return false;
  if (PLACE_ABBREVIATIONS.has(lower)) return /^(?:,| [a-z(\-–—])/.test(following);
  return word.length === 1 && word !== 'I' && /^(?:,| \p{L})/u.test(following);
}

/** Splits English as the Universal Dependencies treebanks do. */
export function tokenizeEnglish(text: string): Token[] {
  const tokens: Token[] = [];
  const push = (start: number, end: number) => tokens.push({ text: text.slice(start, end), start, end });
  for (let start = endOfMatch(SPACE, text, 0); start < text.length;) {
    let end = endOfMatch(PLAIN_WORD, text, start);
    if (end === start) end = Math.max(start + 1, endOfMatch(TOKEN, text, start));
    const word = text.slice(start, end);
    if (text[end] === '.' && text[end + 1] !== '.' && ownsFullStop(word, text.slice(end + 1, end + 4))) end++;
    const firstPart = word.length < 9 && word !== 'IM' ? FUSED.get(word.toLowerCase()) : undefined;
    if (firstPart) push(start, (start += firstPart));
    push(start, end);
    start = endOfMatch(SPACE, text, end);
  }
  return freeFinalStop(tokens);
}

/** In "…in the U.S." one dot does two jobs; the abbreviation keeps it. Other final dots are the sentence's. */
function freeFinalStop(tokens: Token[]): Token[] {
  const last = tokens.at(-1);
  if (!last || !/^\p{L}{2,}\.$/u.test(last.text)) return tokens;
  last.text = last.text.slice(0, -1);
  tokens.push({ text: '.', start: --last.end, end: last.end + 1 });
  return tokens;
}
