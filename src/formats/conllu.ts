import { LineError } from '../base/errors.ts';
import type { Sentence } from '../syntax/sentence.ts';
import { layOut, type Token } from '../text/token.ts';
import { type Entry, entryOf, linesOf } from './lines.ts';

interface Row {
  line: number;
  columns: string[];
}

const [ID, FORM, UPOS, XPOS, HEAD, DEPREL, MISC] = [0, 1, 3, 4, 6, 7, 9];
const hasSpaceAfter = ({ columns }: Row) => !/SpaceAfter=No/i.test(columns[MISC] ?? '');

/** Offsets in the sentence's own text, if the words can be found in it in order. */
function locate(words: string[], text: string): Token[] | undefined {
  const tokens: Token[] = [];
  let start = 0;
  for (const word of words) {
    while (/\s/.test(text[start] ?? '')) start++;
    if (!text.startsWith(word, start)) return undefined;
    tokens.push({ text: word, start, end: (start += word.length) });
  }
  return start === text.length ? tokens : undefined;
}

function checkTree(heads: number[], rows: Row[]): void {
  const reachesRoot = new Set([-1]);
  heads.forEach((head, index) => {
    if (!Number.isInteger(head) || head < -1 || head >= heads.length) {
      throw new LineError(rows[index].line, `the head "${rows[index].columns[HEAD]}" is not a word of this sentence.`);
    }
  });
  heads.forEach((_, index) => {
    const path = new Set<number>();
    for (let at = index; !reachesRoot.has(at); at = heads[at]) {
      if (path.has(at)) throw new LineError(rows[at].line, `the heads form a cycle through word ${at + 1}.`);
      path.add(at);
    }
    for (const at of path) reachesRoot.add(at);
  });
}

function readBlock(lines: string[], firstLine: number): Sentence {
  const rows: Row[] = [];
  const glued = new Map<number, boolean>();
  let ownText: string | undefined;
  lines.forEach((content, offset) => {
    const line = firstLine + offset;
    if (content.startsWith('#')) {
      ownText ??= /^#\s*text\s*=(.*)/i.exec(content)?.[1].trim();
      return;
    }
    const columns = content.split(content.includes('\t') ? '\t' : /\s+/).map((column) => column.trim());
    const row = { line, columns };
    const multiword = /^(\d+)-(\d+)$/.exec(columns[ID]);
    if (multiword) {
      const [first, last] = [Number(multiword[1]), Math.min(Number(multiword[2]), lines.length)];
      for (let id = first; id <= last; id++) glued.set(id - 1, id < last || !hasSpaceAfter(row));
    } else if (!/^\d+\.\d+$/.test(columns[ID])) {
      if (columns.length <= DEPREL) throw new LineError(line, `expected 10 columns, found ${columns.length}.`);
      if (Number(columns[ID]) !== rows.length + 1) throw new LineError(line, `expected word ${rows.length + 1}.`);
      if (!columns[FORM]) throw new LineError(line, 'the word is empty.');
      rows.push(row);
    }
  });
  const words = rows.map(({ columns }) => columns[FORM]);
  const heads = rows.map(({ columns }) => (columns[HEAD] ? Number(columns[HEAD]) - 1 : NaN));
  checkTree(heads, rows);
  const root = heads.indexOf(-1);
  const located = ownText === undefined ? undefined : locate(words, ownText);
  return {
    ...(located
      ? { text: ownText as string, tokens: located }
      : layOut(words, (index) => !(glued.get(index) ?? !hasSpaceAfter(rows[index])))),
    tags: rows.map(({ columns }) => ({ upos: columns[UPOS].toUpperCase(), xpos: columns[XPOS] })),
    // Some parsers leave several roots; the later ones are set beside the first.
    heads: heads.map((head, index) => (head < 0 && index !== root ? root : head)),
    relations: rows.map(({ columns }, index) =>
      index === root ? 'root' : heads[index] < 0 ? 'parataxis' : columns[DEPREL].toLowerCase(),
    ),
  };
}

/** Multiword tokens are read as their words, and empty nodes are left out. */
export function readConllu(text: string): Entry<Sentence>[] {
  const entries: Entry<Sentence>[] = [];
  let block: string[] = [];
  [...linesOf(text), ''].forEach((content, index) => {
    if (content.trim()) return void block.push(content.trim());
    const [lines, line] = [block, index - block.length + 1];
    block = [];
    if (lines.some((row) => !row.startsWith('#')))
      entries.push(entryOf(line, lines.join('\n'), () => readBlock(lines, line)));
  });
  return entries;
}

/** `notes` adds to each token's MISC column. */
export function writeConllu(
  { text, tokens, tags, heads, relations }: Sentence,
  notes?: (index: number) => string[],
): string {
  const oneLine = (value: string) => value.replace(/\s+/g, ' ');
  const rows = tokens.map((token, index) => {
    const misc = [...(notes?.(index) ?? []), ...(tokens[index + 1]?.start === token.end ? ['SpaceAfter=No'] : [])];
    const { upos, xpos } = tags[index];
    return [
      index + 1,
      oneLine(token.text),
      '_',
      upos,
      xpos,
      '_',
      heads[index] + 1,
      relations[index],
      '_',
      misc.join('|') || '_',
    ].join('\t');
  });
  return `# text = ${oneLine(text).trim()}\n${rows.join('\n')}\n`;
}
