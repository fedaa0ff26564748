import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { readCorpus } from '../lib/formats/corpus/index.js';

/** The folder of corpora that docs/models.md describes. */
export const DATA = resolve(process.env.SECATEUR_DATA ?? '../shared/data');
export const CLI = resolve(import.meta.dirname, '../lib/cli/main.js');

/** A Python with spaCy, its small English model, NLTK and its data. The rows that need one are left out without it. */
export const PYTHON = process.env.SECATEUR_PYTHON;
/** Settings are chosen with SPLIT=dev. */
export const SPLIT = process.env.SPLIT ?? 'test';

const run = (command, args, input) =>
  execFileSync(command, args, { input, maxBuffer: 2 ** 30, stdio: ['pipe', 'pipe', 'ignore'] }).toString();
export const secateur = (args, input) => run(process.execPath, [CLI, ...args], input);
export const python = (script, input) => JSON.parse(run(PYTHON, ['-c', script], JSON.stringify(input ?? null)));

const scratchFolder = mkdtempSync(join(tmpdir(), 'secateur-'));
process.on('exit', () => rmSync(scratchFolder, { recursive: true }));
export const scratch = (name) => join(scratchFolder, name);
export const corpusPath = (name) => resolve(DATA, `${name}.jsonl.gz`);
export const evaluate = (name, ...args) => JSON.parse(secateur(['eval', corpusPath(name), '--json', ...args])).rows;

export function dataText(path) {
  const bytes = readFileSync(resolve(DATA, path));
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
}

export const pairsOf = (name) => readCorpus([{ name, text: dataText(`${name}.jsonl.gz`) }]).pairs;

export async function timed(action) {
  const started = performance.now();
  const value = await action();
  return { value, ms: performance.now() - started };
}

export const geometricMean = (values) =>
  Math.exp(values.reduce((total, value) => total + Math.log(value), 0) / values.length);
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const percent = (part, whole, digits = 1) => `${((100 * part) / whole).toFixed(digits)}%`;
export const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en', { maximumSignificantDigits: 3 });
export const machine = () => `${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`;

/** Prints rows as a Markdown table, ready for the docs. */
export function table(title, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const columns = Object.keys(rows[0]);
  console.log(
    [
      `\n### ${title}\n`,
      line(columns),
      line(columns.map(() => '---')),
      ...rows.map((row) => line(Object.values(row))),
    ].join('\n'),
  );
}
