import { createHash } from 'node:crypto';
import { counted, getOrCreate } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { KEY_LENGTH, type MarkedSpan, readSpanFile } from '../formats/span-file.ts';
import { type CorpusFlags, usable } from './corpus.ts';
import { readText } from './input.ts';
import { report } from './output.ts';

/** A span file's labels by sentence. `finish` accounts for the rows that no sentence asked for. */
export async function readSpanLabels(file: string | undefined, flags: CorpusFlags, hasVerdicts = false) {
  const rows = file === undefined ? [] : usable(file, readSpanFile(await readText(file, flags.encoding)));
  if (!hasVerdicts && rows.some(({ spans }) => spans.some(({ fault, alone }) => fault || alone)))
    throw new InputError(`${file} has spans marked !, ? or ^, which only --judged takes.`);
  const byKey = new Map<string, MarkedSpan[]>();
  for (const { key, spans } of rows) getOrCreate(byKey, key, () => []).push(...spans);
  const unused = new Set(byKey.keys());
  return {
    of(sentence: string) {
      if (file === undefined) return undefined;
      const key = createHash('sha256').update(sentence.toLowerCase()).digest('hex').slice(0, KEY_LENGTH);
      unused.delete(key);
      return byKey.get(key);
    },
    finish() {
      if (file !== undefined && unused.size === byKey.size)
        throw new InputError(`No row of ${file} names a sentence of the corpora.`);
      if (unused.size > 0) report(`${file}: skipped ${counted(unused.size, 'row')} for no sentence of the corpora.`);
    },
  };
}
