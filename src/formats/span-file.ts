import { InputError } from '../base/errors.ts';
import type { Span } from '../base/span.ts';
import { type Entry, entryOf, linesOf } from './lines.ts';

export interface MarkedSpan extends Span {
  /** What is wrong with the cut, if anything: written `!` and `?`. */
  fault?: 'broken' | 'misleading';
  /** Written `^`: it is the rest of the sentence that is cut, and this stands alone. */
  alone: boolean;
}

/** Stretches of one sentence's characters. The sentence is named by a key, so labels can be shared where its text cannot. */
export interface SpanRow {
  key: string;
  spans: MarkedSpan[];
}

/** How many hexadecimal digits of a sentence's SHA-256 make its key. */
export const KEY_LENGTH = 12;
const ROW = new RegExp(String.raw`^([\da-f]{${KEY_LENGTH}})((?:[\s,;]+[!?]?\^?\d+-\d+)*)[\s,;]*$`, 'i');
const FAULTS: Record<string, MarkedSpan['fault']> = { '!': 'broken', '?': 'misleading' };

function rowOf(line: string): SpanRow {
  const [, key, rest] = ROW.exec(line) ?? [];
  if (!key) throw new InputError(`expected a key of ${KEY_LENGTH} hexadecimal digits, then spans such as 0-8 14-20.`);
  const spans = [...rest.matchAll(/([!?]?)(\^?)(\d+)-(\d+)/g)].map(([, fault, alone, start, end]) => ({
    start: +start,
    end: +end,
    fault: FAULTS[fault],
    alone: alone !== '',
  }));
  if (spans.some(({ start, end }) => end <= start)) throw new InputError('a span must end after it starts.');
  return { key: key.toLowerCase(), spans };
}

/** A row for each line that is neither empty nor a `#` comment. */
export const readSpanFile = (text: string): Entry<SpanRow>[] =>
  linesOf(text).flatMap((raw, index) =>
    /^\s*(?:#|[\s,;]*$)/.test(raw) ? [] : entryOf(index + 1, raw, () => rowOf(raw.trim())),
  );
