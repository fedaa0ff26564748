import type { Span } from '../base/span.ts';

export interface SentenceRules {
  /** Abbreviations that never end a sentence. */
  leadingAbbreviations: ReadonlySet<string>;
  /** Words such as "the" and "he". With a capital, they show that a doubtful stop did end a sentence. */
  stopWords: ReadonlySet<string>;
}

const STOP = /(?<![.?!…。？！])(?:[.?!…]+((?:["'”’)\]]| ''){0,4})(?=\s)|[。？！]+[”’」』）》]*)/g;
const NEXT_WORD = /\s+(?:[-–—]\s*)?["'“‘([`¿¡]*\s?([\p{L}\p{N}\p{Sc}]+)/uy;
const BULLET = /^\s*(?:[-*•–—#>]+|\d{1,3}[.)])\s/;
/** A title or a greeting is much shorter than the lines of a wrapped paragraph. */
const SHORT_LINE = 0.6;

function endsSentence(block: string, match: RegExpExecArray, rules: SentenceRules): boolean {
  const end = match.index + match[0].length;
  if (/^[。？！]/.test(match[0])) return !/^[，、；的]/.test(block[end] ?? '');
  NEXT_WORD.lastIndex = end;
  const next = NEXT_WORD.exec(block)?.[1];
  if (!next || /^\p{Ll}/u.test(next)) return false;
  const isStarter = /^\p{Lu}/u.test(next) && rules.stopWords.has(next.toLowerCase());
  const before = /[\p{L}\p{N}.]*$/u.exec(block.slice(Math.max(0, match.index - 20), match.index))?.[0] ?? '';
  if (match[0][0] !== '.') return isStarter || (!match[1] && !(match[0] === '!' && /^\p{Lu}/u.test(before)));
  if (match[0].startsWith('..')) return isStarter;
  if (match[1]) return true;
  if (
    rules.leadingAbbreviations.has(before.toLowerCase()) ||
    (/^\d{1,3}$/.test(before) && block.slice(0, match.index).trim() === before)
  )
    return false;
  const mayBeAbbreviation =
    before.includes('.') || /^\p{Lu}\p{Ll}{0,4}$/u.test(before) || /^(?:etc|no|pp?|vol)$/.test(before);
  return (
    !mayBeAbbreviation ||
    (isStarter && next !== 'A') ||
    (/^\p{Lu}\p{Ll}{2,4}$/u.test(before) && !isAbbreviation(before) && /^\p{L}/u.test(next))
  );
}

/** Short capitalised words that are abbreviations more often than they end a sentence. */
const isAbbreviation = (word: string) =>
  /^(?:inc|corp|ltd|bros|dept|univ|assn|ave|blvd|hwy|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|calif|colo|conn|fla|ariz|ala|ark|ill|ind|kan|mass|mich|minn|miss|mont|neb|nev|okla|ore|tenn|wash|wis|wyo|ont|fig|nos|esq|plc|pty)$/i.test(
    word,
  );

/** Paragraphs, titles and list items. The other line breaks are taken for hard wrapping. */
function blocksOf(text: string): Span[] {
  const blocks: Span[] = [];
  for (const paragraph of text.matchAll(/\S(?:[^\r\n]*(?:\r\n|\r|\n)(?![^\S\r\n]*(?:[\r\n]|$)))*[^\r\n]*/g)) {
    const lines = [...paragraph[0].matchAll(/[^\r\n]+/g)];
    const widest = lines.reduce((most, [line]) => Math.max(most, line.length), 0);
    let start = paragraph.index;
    lines.forEach((line, index) => {
      const next = lines[index + 1]?.[0];
      const isTitle =
        (line[0].length < SHORT_LINE * widest || line[0].length > 200) &&
        !/[,，]\s*$/.test(line[0]) &&
        !/^\s*\p{Ll}/u.test(next ?? '');
      if (next !== undefined && !isTitle && !BULLET.test(next)) return;
      const end = paragraph.index + line.index + line[0].length;
      blocks.push({ start, end });
      start = end;
    });
  }
  return blocks;
}

/** Where each sentence of a text lies, without the space around it or the bullet before it. */
export function splitSentences(text: string, rules: SentenceRules): Span[] {
  const sentences: Span[] = [];
  for (const { start: offset, end: blockEnd } of blocksOf(text)) {
    const block = text.slice(offset, blockEnd);
    let start = BULLET.exec(block)?.[0].length ?? 0;
    const close = (end: number) => {
      const piece = block.slice(start, end);
      const from = offset + end - piece.trimStart().length;
      if (piece.trim()) sentences.push({ start: from, end: from + piece.trim().length });
      start = end;
    };
    for (const match of block.matchAll(STOP))
      if (match.index > start && endsSentence(block, match, rules)) close(match.index + match[0].length);
    close(block.length);
  }
  return sentences;
}
