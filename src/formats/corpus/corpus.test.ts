import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { InputError } from '../../base/errors.ts';
import { forSeeds, mutated } from '../../testing/random.ts';
import { writeCsv } from '../csv.ts';
import { decodeFile } from '../decode.ts';
import { readCorpus } from './index.ts';

const PAIRS = [
  ['The old dog, a spaniel, sleeps.', 'The dog sleeps.'],
  ['Tom & Jo left early, in a hurry.', 'Tom & Jo left.'],
];
const read = (text, columns) => readCorpus([{ name: 'corpus', text }], columns);
const plain = ({ pairs }) => pairs.map(({ text, references }) => [text, ...references]);
const lines = (write) => PAIRS.map(write).join('\n');

const FILES = {
  'JSON Lines': lines(([text, compression]) => JSON.stringify({ text, compression })),
  'a JSON array': JSON.stringify(
    PAIRS.map(([source, target]) => ({ source, target })),
    null,
    1,
  ),
  "Google's JSON": lines(
    ([sentence, text]) =>
      `${JSON.stringify({ graph: { id: '0', sentence, node: [{ form: 'ROOT' }] }, compression: { text, edge: [] }, headline: 'h' }, null, 2)}\n`,
  ),
  "Clarke and Lapata's XML": `<doc>\n${lines(([text, short], id) => `<original id=A1.${id}>${text}</original>\n<compressed id=A1.${id}>${short}</compressed>`)}\n</doc>`,
  CSV: `id,text,compression\n${lines(([text, short], id) => `${id},"${text}",${short}`)}`,
  'CSV from a spreadsheet': `\ufeffMy corpus;\r\n;\r\nCompression;SENTENCE\r\n${lines(([text, short]) => `${short};${text}\r\n;`)}`,
  'TSV without a header': lines((pair) => pair.join('\t')),
};

test.each(Object.entries(FILES))('reads %s', (_, text) => {
  expect(plain(read(text))).toEqual(PAIRS);
  expect(read(text).broken).toEqual([]);
});

test('reads parallel files, and names them when their lengths differ', () => {
  const file = (name, side, extra = '') => ({ name, text: lines((pair) => pair[side]) + extra });
  expect(plain(readCorpus([file('a', 0), file('b', 1, '\n\n'), file('c', 0)]))).toEqual(
    PAIRS.map((pair) => [...pair, pair[0]]),
  );
  expect(() => readCorpus([file('a', 0), file('b', 1, '\nmore')])).toThrow(/a has 2 lines and b has 3/);
});

test('asks which columns to use, and takes them by name or number', () => {
  const text = 'one,two,three\nA b c d.,A b.,A c.';
  expect(() => read(text)).toThrow(/Choose the columns.*one, two, three/);
  expect(plain(read(text, { text: 'ONE', references: ['2', 'three'] }))).toEqual([['A b c d.', 'A b.', 'A c.']]);
});

test('counts broken rows with their line numbers', () => {
  const { pairs, broken } = read(
    `${FILES['JSON Lines']}\n{"text": "cut\n\n{"text": "alone"}\n{"tokens": ["a"], "keep": [[1, 0]]}`,
  );
  expect(pairs).toHaveLength(2);
  expect(broken).toEqual([
    expect.stringMatching(/^Line 3: this is not valid JSON/),
    'Line 5: the field "compression" is missing.',
    expect.stringMatching(/^Line 6: "keep"/),
  ]);
  expect(read('text,compression\n"Two\nlines.",Two.\nNo second cell.').broken).toEqual([
    'Line 4: the compression is missing.',
  ]);
  expect(() => read('{"text": "alone"}')).toThrow(/no usable pair\. 1 row could not be read:\s+Line 1/);
});

test.each(Object.entries(FILES))('mangled %s is read or refused', (_, text) =>
  forSeeds(200, (random) => {
    let outcome;
    try {
      outcome = read(mutated(random, text, ['"', '{', '[', ',', '<', '</original>', 'null'])).pairs.length > 0;
    } catch (error) {
      outcome = error instanceof InputError || error;
    }
    expect(outcome).toBe(true);
  }),
);

test('bytes become text, gzipped or not, and what is not UTF-8 is named', async () => {
  const latin = Buffer.from('café', 'latin1');
  expect(await decodeFile('f', gzipSync('\ufeffcafé'))).toBe('café');
  expect(await decodeFile('f', latin, 'windows-1252')).toBe('café');
  await expect(decodeFile('f', latin)).rejects.toThrow(/f is not UTF-8/);
  await expect(decodeFile('f', Buffer.from([65, 0, 66]))).rejects.toThrow(/binary/);
  await expect(decodeFile('f', gzipSync(Buffer.alloc(5000, 65)), undefined, 1000)).rejects.toThrow(/limit of 1,000/);
});

test('a cell that begins with = stays text, and a negative number a number', () => {
  expect(writeCsv([{ text: '=1+1\nx', value: -2 }])).toBe('text,value\r\n"\'=1+1\nx",-2\r\n');
});
