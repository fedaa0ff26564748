import { InputError, LineError } from '../base/errors.ts';

/** The lines of a text under any of the three line endings, without a byte order mark. */
export const linesOf = (text: string): string[] => text.replace(/^\ufeff/, '').split(/\r\n|\r|\n/);

/** One item of a file with many, or why it could not be read. `line` is where it starts, counted from 1. */
export type Entry<T> = { line: number; raw: string } & (
  { value: T; error?: undefined } | { value?: undefined; error: string }
);

/** Reads one item, so that a bad one costs only itself. */
export function entryOf<T>(line: number, raw: string, read: () => T): Entry<T> {
  try {
    return { line, raw, value: read() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { line, raw, error: (error instanceof LineError ? error : new LineError(line, error.message)).message };
  }
}

export const valuesOf = <T>(entries: Entry<T>[]): T[] =>
  entries.flatMap((entry) => (entry.error === undefined ? [entry.value] : []));
