import Papa from 'papaparse';

export type Cell = string | number | boolean | null | undefined;

/** A text cell that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function writeCsv(rows: Record<string, Cell>[]): string {
  return `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}

export interface CsvRow {
  line: number;
  cells: string[];
  error?: string;
}

/** The rows that are not empty, with the line on which each starts. */
export function readCsv(text: string, delimiter: string, quoted: boolean): CsvRow[] {
  const rows: CsvRow[] = [];
  let [line, cursor] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    fastMode: quoted ? undefined : true,
    step: ({ data, errors, meta }) => {
      if (data.some((cell) => cell.trim()))
        rows.push({ line, cells: data.map((cell) => cell.trim()), error: errors[0]?.message });
      for (; cursor < meta.cursor; cursor++) if (text[cursor] === '\n') line++;
    },
  });
  return rows;
}
