import * as v from 'valibot';
import { InputError } from '../base/errors.ts';

/** Reads a JSON file of ours, which names its format and version, and says where it departs from the schema. */
export function readVersioned<Schema extends v.GenericSchema>(
  text: string,
  noun: string,
  version: number,
  schema: Schema,
): v.InferOutput<Schema> {
  let file: { format?: unknown; version?: unknown } | null;
  try {
    file = JSON.parse(text.replace(/^\ufeff/, ''));
  } catch {
    throw new InputError(`This is not a whole ${noun} file: it is not valid JSON, and may be cut off.`);
  }
  if (file?.format !== `secateur-${noun}` || typeof file.version !== 'number')
    throw new InputError(`This is not a Secateur ${noun} file.`);
  if (file.version > version)
    throw new InputError(
      `This ${noun} file is from a newer Secateur (format ${file.version}; this one reads up to ${version}). Update Secateur to open it.`,
    );
  const result = v.safeParse(schema, file, { abortEarly: true });
  if (result.success) return result.output;
  throw new InputError(
    `The ${noun} file is damaged at ${v.getDotPath(result.issues[0]) ?? 'its top'}: ${result.issues[0].message.slice(0, 120)}`,
  );
}

export const writeVersioned = (noun: string, version: number, content: object): string =>
  JSON.stringify({ format: `secateur-${noun}`, version, ...content });
