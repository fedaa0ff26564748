import { expect, test } from 'vitest';
import { shiftMarks, withWords } from './marks.ts';

const BEFORE = 'The old dog sleeps.';
const MARKS = { labels: [{ start: 0, end: 11, category: 'NP', label: 1 }], words: [{ start: 8, end: 11, keep: true }] };
const marked = (text) =>
  Object.values(shiftMarks(MARKS, BEFORE, text))
    .flat()
    .map(({ start, end }) => text.slice(start, end));

test('marks follow their words through an edit, and go with them', () => {
  expect(marked('The very old dog sleeps.')).toEqual(['The very old dog', 'dog']);
  expect(marked(`${BEFORE} More.`)).toEqual(['The old dog', 'dog']);
  expect(marked('The old cat sleeps.')).toEqual(['The old cat']);
  expect(marked('Something else')).toEqual([]);
});

test('freeing part of a pinned stretch keeps the rest', () => {
  expect(withWords(MARKS, { start: 9, end: 10 }, undefined).words).toEqual([
    { start: 8, end: 9, keep: true },
    { start: 10, end: 11, keep: true },
  ]);
});
