import { InputError } from '../../base/errors.ts';
import type { Pair } from '../../evaluate/pair.ts';

/** Which fields or columns hold the sentence and its compressions: names, or numbers from 1. */
export interface Columns {
  text?: string;
  references?: string[];
}

export const TEXT_NAME = /^(?:text|sentence|source|src|original|input|long)(?:[ _-]?(?:text|sentence))?$/i;
export const REFERENCE_NAME =
  /^(?:compressions?|compressed|references?|ref|target|tgt|summary|summaries|gold|output|short)(?:[ _-]?(?:text|sentence))?[ _-]?\d*$/i;

const isList = <T>(value: unknown, test: (item: unknown) => item is T): value is T[] =>
  Array.isArray(value) && value.every(test);
const isString = (value: unknown): value is string => typeof value === 'string';
const isNumber = (value: unknown): value is number => typeof value === 'number' || typeof value === 'boolean';
const isNumbers = (value: unknown): value is number[] => isList(value, isNumber);
const member = (value: unknown, name: string) => (value as Record<string, unknown> | null | undefined)?.[name];

function masksOf(keep: unknown, tokens: string[] | undefined): number[][] | undefined {
  if (keep === undefined || !tokens) return undefined;
  const masks = isNumbers(keep) ? [keep] : isList(keep, isNumbers) ? keep : undefined;
  if (
    !masks?.every(
      (mask) => mask.length === tokens.length && mask.every((value) => Number(value) === 0 || Number(value) === 1),
    )
  ) {
    throw new InputError(`"keep" must have a 0 or 1 for each of the ${tokens.length} tokens.`);
  }
  return masks.map((mask) => mask.map(Number));
}

export function plainPair(line: number, text: string | undefined, references: (string | undefined)[]): Pair {
  const given = references.flatMap((reference) => reference?.trim() || []);
  if (!text?.trim()) throw new InputError('the sentence is missing.');
  if (given.length === 0) throw new InputError('the compression is missing.');
  return { line, text, references: given };
}

/** A pair from one JSON object: ours, a plain one with the usual field names, or one of Google's. */
export function pairOfRecord(record: unknown, line: number, columns: Columns): Pair {
  if (typeof record !== 'object' || record === null || Array.isArray(record))
    throw new InputError('expected a JSON object.');
  const fields = record as Record<string, unknown>;
  const named = (chosen: string[] | undefined, usual: RegExp) =>
    Object.keys(fields).filter((name) =>
      chosen ? chosen.some((own) => own.toLowerCase() === name.trim().toLowerCase()) : usual.test(name.trim()),
    );
  const tokens = isList(fields.tokens, isString) && fields.tokens.every(Boolean) ? fields.tokens : undefined;
  const keep = columns.text || columns.references ? undefined : masksOf(fields.keep, tokens);
  const text = [
    ...named(columns.text ? [columns.text] : undefined, TEXT_NAME).map((name) => fields[name]),
    member(fields.graph, 'sentence'),
  ].find(isString);
  const values = named(columns.references, REFERENCE_NAME).map((name) => member(fields[name], 'text') ?? fields[name]);
  // Where a list of compressions stands beside a single one, the single one repeats the list's first.
  const references = values.find((value) => isList(value, isString)) ?? values.filter(isString);
  const [pos, deprel] = [fields.pos, fields.deprel].map((list) =>
    Array.isArray(list) && list.length === tokens?.length ? list.map((tag) => String(tag ?? 'dep')) : undefined,
  );
  const spans = isList(fields.spans, isNumbers) ? fields.spans.map(([start, end]) => ({ start, end })) : undefined;
  if (!tokens || !keep) {
    if (text === undefined) throw new InputError(`the field "${columns.text ?? 'text'}" is missing.`);
    if (references.length === 0)
      throw new InputError(`the field "${columns.references?.[0] ?? 'compression'}" is missing.`);
    return { ...plainPair(line, text, references), spans };
  }
  const written =
    references.length === keep.length ? references : keep.map((mask) => tokens.filter((_, i) => mask[i]).join(' '));
  return {
    ...plainPair(line, text ?? tokens.join(' '), written),
    tokens,
    keep,
    pos,
    deprel,
    tokensOnly: text === undefined,
  };
}
