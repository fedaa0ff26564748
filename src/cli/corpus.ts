import { InputError } from '../base/errors.ts';
import { type Corpus, describeBroken, readCorpus } from '../formats/corpus/index.ts';
import { ColumnError } from '../formats/corpus/table.ts';
import { type Entry, valuesOf } from '../formats/lines.ts';
import { nameOf, readText } from './input.ts';
import { reportFailure } from './output.ts';

export interface CorpusFlags {
  encoding?: string;
  textColumn?: string;
  referenceColumn?: string[];
}

/** Reads one corpus, from one file or from parallel ones, and reports its broken rows. */
export async function loadCorpus(files: string[], flags: CorpusFlags): Promise<Corpus> {
  const texts = await Promise.all(
    files.map(async (file) => ({ name: nameOf(file), text: await readText(file, flags.encoding) })),
  );
  try {
    const corpus = readCorpus(texts, { text: flags.textColumn, references: flags.referenceColumn });
    if (corpus.broken.length > 0) reportFailure(`${texts[0].name}: ${describeBroken(corpus.broken)}`);
    return corpus;
  } catch (error) {
    throw error instanceof ColumnError
      ? new InputError(`${error.message} Use --text-column and --reference-column.`)
      : error;
  }
}

/** The values that could be read. The rest are reported. */
export function usable<T>(file: string, entries: Entry<T>[]): T[] {
  const broken = entries.flatMap(({ error }) => error ?? []);
  if (broken.length > 0) reportFailure(`${file}: ${describeBroken(broken)}`);
  return valuesOf(entries);
}
