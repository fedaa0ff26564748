import { counted } from '../../base/collections.ts';
import { InputError } from '../../base/errors.ts';
import type { Pair } from '../../evaluate/pair.ts';
import { type Entry, entryOf, linesOf, valuesOf } from '../lines.ts';
import { readJsonCorpus } from './json.ts';
import { type Columns, plainPair } from './record.ts';
import { readTableCorpus } from './table.ts';
import { readXmlCorpus } from './xml.ts';

export interface TextFile {
  name: string;
  text: string;
}

export interface Corpus {
  pairs: Pair[];
  /** One message, with its line number, for each row that could not be read. */
  broken: string[];
  /** A table's columns, for choosing others. */
  columns?: string[];
}

/** The lines of a file of one item a line. Empty lines count, except at the end. */
export function itemLines(text: string): string[] {
  const lines = linesOf(text);
  while (lines.length > 0 && !lines[lines.length - 1].trim()) lines.pop();
  return lines;
}

function readParallel([source, ...others]: TextFile[]): Entry<Pair>[] {
  const sentences = itemLines(source.text);
  const references = others.map(({ name, text }) => {
    const lines = itemLines(text);
    if (lines.length === sentences.length) return lines;
    throw new InputError(
      `Parallel files must be equally long, but ${source.name} has ${counted(sentences.length, 'line')} and ${name} has ${lines.length}.`,
    );
  });
  return sentences.flatMap((text, index) => {
    const own = references.map((lines) => lines[index]);
    return [text, ...own].some((line) => line.trim())
      ? entryOf(index + 1, text, () => plainPair(index + 1, text.trim(), own))
      : [];
  });
}

export function describeBroken(broken: string[], most = 10): string {
  const more = broken.length > most ? [`… and ${broken.length - most} more.`] : [];
  return [`${counted(broken.length, 'row')} could not be read:`, ...broken.slice(0, most), ...more].join('\n  ');
}

/** One file in any of the formats, told by its content; or the sentences and then a parallel file for each reference. */
export function readCorpus(files: TextFile[], columns: Columns = {}): Corpus {
  let entries: Entry<Pair>[];
  let names: string[] | undefined;
  if (files.length > 1) entries = readParallel(files);
  else {
    const lines = linesOf(files[0].text);
    const top = lines.filter((line) => line.trim()).slice(0, 5);
    if (top.length === 0) throw new InputError(`${files[0].name} is empty.`);
    if (top.some((line) => /^\s*(?:\{\s*(?:"|$)|\[\s*(?:\{|$))/.test(line))) entries = readJsonCorpus(lines, columns);
    else if (top[0].trimStart().startsWith('<') && /<original\b/i.test(files[0].text))
      entries = readXmlCorpus(lines.join('\n'));
    else ({ entries, names } = readTableCorpus(lines, columns));
  }
  const [pairs, broken] = [valuesOf(entries), entries.flatMap(({ error }) => error ?? [])];
  if (pairs.length === 0)
    throw new InputError(`${files[0].name} has no usable pair.${broken.length ? ` ${describeBroken(broken)}` : ''}`);
  return { pairs, broken, columns: names };
}
