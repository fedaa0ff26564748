import { InputError, messageOf } from '../../base/errors.ts';
import type { Pair } from '../../evaluate/pair.ts';
import { type Entry, entryOf } from '../lines.ts';
import { type Columns, pairOfRecord } from './record.ts';

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`this is not valid JSON (${messageOf(error).slice(0, 80)}).`);
  }
}

/** JSON Lines; one array of objects; or indented objects one after another, as Google's corpus has them. */
export function readJsonCorpus(lines: string[], columns: Columns): Entry<Pair>[] {
  const read = (raw: string, line: number) =>
    entryOf(line, raw.slice(0, 200), () => pairOfRecord(parseJson(raw), line, columns));
  const first = lines.find((line) => line.trim())?.trim() ?? '';
  if (/^\[\s*(?:\{|$)/.test(first)) {
    const records = parseJson(lines.join('\n')) as unknown[];
    return records.map((record, index) => entryOf(index + 1, '', () => pairOfRecord(record, index + 1, columns)));
  }
  if (first !== '{') return lines.flatMap((raw, index) => (raw.trim() ? read(raw, index + 1) : []));
  const starts = lines.flatMap((line, index) => (line.trimEnd() === '{' ? index : []));
  return starts.map((start, place) => read(lines.slice(start, starts[place + 1]).join('\n'), start + 1));
}
