export const UNITS = ['words', 'chars', 'tokens'] as const;
export type Unit = (typeof UNITS)[number];
export type Lengths = Record<Unit, number>;

export const UNIT_NOUNS: Record<Unit, string> = { words: 'word', chars: 'character', tokens: 'token' };

/** Characters that are one grapheme wherever they stand. */
const SIMPLE = /^[\t\n -\u02ff\u2010-\u2027\u3000-\u3029\u4e00-\u9fff\uff01-\uff5e]*$/;
let graphemes: Intl.Segmenter | undefined;

/** Counts what a reader sees as characters, so an emoji or an accented letter is one. */
export function countChars(text: string): number {
  if (SIMPLE.test(text)) return text.length;
  graphemes ??= new Intl.Segmenter('en', { granularity: 'grapheme' });
  // Segmenting takes quadratic time in some engines, so each word goes alone. No grapheme ends inside a plain word.
  let count = 0;
  for (const piece of text.split(/(?<=[a-z] |[。，])(?=[a-z\u4e00-\u9fff])/i)) {
    count += SIMPLE.test(piece) ? piece.length : [...graphemes.segment(piece)].length;
  }
  return count;
}

const RUN = String.raw`[^\s\p{sc=Han}\u3000-\u303f\uff00-\uffef]`;
const WORD = new RegExp(String.raw`\p{sc=Han}|${RUN}+`, 'gu');
const [STARTS_RUN, ENDS_RUN] = [new RegExp(`^${RUN}`, 'u'), new RegExp(`${RUN}$`, 'u')];

/** As a word processor counts: each run of text between spaces, and each Chinese character. */
export const countWords = (text: string): number => text.match(WORD)?.length ?? 0;

/** Whether the text's edge would join a neighbour's into one word, were there no space between them. */
export const startsRun = (text: string): boolean => STARTS_RUN.test(text);
export const endsRun = (text: string): boolean => ENDS_RUN.test(text);
