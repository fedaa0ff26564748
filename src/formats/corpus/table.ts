import { maxBy } from '../../base/collections.ts';
import { InputError } from '../../base/errors.ts';
import type { Pair } from '../../evaluate/pair.ts';
import { type CsvRow, readCsv } from '../csv.ts';
import { type Entry, entryOf } from '../lines.ts';
import { type Columns, plainPair, REFERENCE_NAME, TEXT_NAME } from './record.ts';

/** The table's columns could not be told apart. `names` are those to choose from. */
export class ColumnError extends InputError {
  readonly names: string[];

  constructor(problem: string, names: string[]) {
    super(`${problem} Choose the columns of the sentence and of the compression from: ${names.join(', ')}.`);
    this.names = names;
  }
}

const SAMPLE_LINES = 60;
const DELIMITERS = ['\t', ';', '|', ','];

function commonWidth(rows: CsvRow[]): { width: number; count: number } {
  const counts = rows.map(({ cells }) => ({
    width: cells.length,
    count: rows.filter((row) => row.cells.length === cells.length).length,
  }));
  return (
    maxBy(
      counts.filter(({ width }) => width > 1),
      ({ count }) => count,
    ) ?? { width: 0, count: 0 }
  );
}

/** Sentences are full of commas, so the separator is the one that gives the most rows of one width. */
function rowsOf(lines: string[]): CsvRow[] {
  const declared = /^sep=(.)$/i.exec(lines[0])?.[1];
  const text = lines.map((line, index) => (declared && index === 0 ? '' : line)).join('\n');
  const sample = lines.slice(0, SAMPLE_LINES).join('\n');
  // Tab-separated corpora seldom quote their cells, and their sentences can start with a quotation mark.
  const readings = (declared ? [declared] : DELIMITERS).flatMap((delimiter) =>
    [true, false].map((quoted) => ({ delimiter, quoted })),
  );
  const best = maxBy(
    readings,
    ({ delimiter, quoted }) => commonWidth(readCsv(sample, delimiter, quoted).filter(({ error }) => !error)).count,
  ) as (typeof readings)[0];
  const rows = readCsv(text, best.delimiter, best.quoted);
  return best.delimiter === '\t' && rows.some(({ error }) => error) ? readCsv(text, '\t', false) : rows;
}

/** CSV or TSV. Rows above the header are a title. Without a header, two columns are the sentence and its compression. */
export function readTableCorpus(lines: string[], columns: Columns): { entries: Entry<Pair>[]; names: string[] } {
  const rows = rowsOf(lines);
  const top = rows.slice(0, SAMPLE_LINES);
  const { width } = commonWidth(top);
  if (width < 2)
    throw new InputError(
      'This is no corpus: it is not JSON, not XML, and not a table of at least two columns. For two parallel text files, give both.',
    );
  const isName = (cell: string, chosen: string[] | undefined, usual: RegExp) =>
    chosen ? chosen.some((name) => name.toLowerCase() === cell.toLowerCase()) : usual.test(cell);
  const isFull = ({ cells }: CsvRow) => cells.filter(Boolean).length > 1;
  const looksLikeHeader = ({ cells }: CsvRow) =>
    cells.every((cell) => cell.split(' ').length <= 2 && cell.length < 24 && !/[.。\d]$/.test(cell));
  const named = top.findIndex(
    (row) =>
      isFull(row) &&
      row.cells.some(
        (cell) => isName(cell, columns.text ? [columns.text] : undefined, TEXT_NAME) || REFERENCE_NAME.test(cell),
      ),
  );
  const firstFull = Math.max(
    0,
    top.findIndex((row) => isFull(row) && row.cells.length === width),
  );
  const headerAt = named >= 0 ? named : looksLikeHeader(top[firstFull]) ? firstFull : -1;
  const names = (headerAt < 0 ? top[firstFull].cells.map(() => '') : rows[headerAt].cells).map(
    (name, index) => name || String(index + 1),
  );

  const find = (chosen: string[] | undefined, usual: RegExp) => {
    const missing = chosen?.find(
      (name) => !names.some((own, index) => isName(own, [name], usual) || name === String(index + 1)),
    );
    if (missing) throw new ColumnError(`There is no column "${missing}".`, names);
    return names.flatMap((name, index) =>
      isName(name, chosen, usual) || chosen?.includes(String(index + 1)) ? index : [],
    );
  };
  const body = rows.slice(headerAt < 0 ? firstFull : headerAt + 1);
  let [[text], references] = [
    find(columns.text ? [columns.text] : undefined, TEXT_NAME),
    find(columns.references, REFERENCE_NAME),
  ];
  if (text === undefined || references.length === 0) {
    const size = (column: number) =>
      body.slice(0, SAMPLE_LINES).reduce((total, { cells }) => total + (cells[column]?.length ?? 0), 0);
    const used = names.flatMap((_, column) => (size(column) > 0 ? column : []));
    if (used.length !== 2) throw new ColumnError('The header does not say which column is which.', names);
    const [longer, shorter] = used.toSorted((a, b) => size(b) - size(a));
    [text, references] = [longer, [shorter]];
  }
  const entries = body.map(({ line, cells, error }) =>
    entryOf(line, cells.join(' | ').slice(0, 200), () => {
      if (error) throw new InputError(`${error.toLowerCase()}.`);
      if (cells.slice(names.length).some(Boolean))
        throw new InputError(`it has ${cells.length} cells, but the table has ${names.length} columns.`);
      return plainPair(
        line,
        cells[text],
        references.map((column) => cells[column]),
      );
    }),
  );
  return { entries, names };
}
