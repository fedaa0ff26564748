import { expect, test } from 'vitest';
import { range } from '../base/collections.ts';
import { valuesOf } from '../formats/lines.ts';
import { readSpanFile } from '../formats/span-file.ts';
import { loadLanguage } from '../languages/registry.ts';
import { extentsOf } from '../syntax/sentence.ts';
import { between, forSeeds } from '../testing/random.ts';
import { verdictsOf } from './deletable.ts';
import { addJudged } from './judged.ts';
import { scoredExamples } from './scored-example.ts';

const english = await loadLanguage('en');
const TEXT = 'The old council on Tuesday approved a bold new plan for the harbour';
const sentence = english.dependencies(TEXT, english.tokenize(TEXT));
const charsOf = ({ start, end }) => ({ start: sentence.tokens[start].start, end: sentence.tokens[end - 1].end });

test('a phrase can go exactly when deletable spans tile it', () =>
  forSeeds(200, (random) => {
    const size = sentence.tokens.length;
    const spans = range(between(random, 0, 14)).map(() => {
      const start = between(random, 0, size - 1);
      return { start, end: between(random, start + 1, Math.min(size, start + 3)) };
    });
    const tiles = (from, to) => from === to || spans.some(({ start, end }) => start === from && tiles(end, to));
    const { phrase, after, before } = verdictsOf(sentence, spans.map(charsOf));
    extentsOf(sentence.heads).forEach(({ start, end }, word) => {
      expect(phrase[word]).toBe(sentence.heads[word] < 0 ? undefined : tiles(start, end));
      expect(after[word]).toBe(word === size - 1 ? undefined : spans.some((span) => span.start === word + 1));
      expect(before[word]).toBe(word === 0 ? undefined : spans.some((span) => span.end === word));
    });
  }));

test('a sentence with deletable spans is learned under wrong trees too, but its compression only under the best', () =>
  forSeeds(1, (random) => {
    const labelled = { text: TEXT, tokens: sentence.tokens, keep: sentence.heads.map(() => 1) };
    expect(scoredExamples(english, labelled, random)).toHaveLength(1);
    const [best, ...others] = scoredExamples(english, { ...labelled, deletable: [] }, random);
    expect(best).toMatchObject({ heads: sentence.heads, keep: labelled.keep });
    expect(others.some(({ heads }) => String(heads) !== String(sentence.heads))).toBe(true);
    expect(others.every(({ keep, verdicts }) => !keep && verdicts.phrase)).toBe(true);
  }));

test('a judged cut gives a verdict only to the phrase of just its words, and only on what was judged', () => {
  const at = (phrase) => `${TEXT.indexOf(phrase)}-${TEXT.indexOf(phrase) + phrase.length}`;
  const row = `00ab00ab00ab ${at('on Tuesday')} ?${at('old')} !${at('The old')} !${at('bold')} ?^${at('for the harbour')}`;
  const [{ spans }] = valuesOf(readSpanFile(row));
  const named = (verdicts) => verdicts.flatMap((survives, word) => `${sentence.tokens[word].text} ${survives}`);
  const { phrase, phraseMeaning, frame, frameMeaning } = addJudged({}, sentence, spans);
  expect(named(phrase)).toEqual(['Tuesday true', 'bold false']);
  expect(named(phraseMeaning)).toEqual(['old false', 'Tuesday true']);
  expect([frame, named(frameMeaning)]).toEqual([undefined, ['harbour false']]);
});

test('a span file reads the same however it was saved, and names a broken line', () => {
  const clean = valuesOf(readSpanFile('00ab00ab00ab 0-3 4-9\nffffffffffff\n'));
  expect(clean.map(({ spans }) => spans.length)).toEqual([2, 0]);
  expect(valuesOf(readSpanFile('\ufeff# Spans\r\n00AB00AB00AB;0-3;4-9\r\n;;\r\n ffffffffffff\t\t'))).toEqual(clean);
  expect(readSpanFile('\n00ab00ab00ab 9-4\nThe cat').map(({ error }) => error)).toEqual([
    expect.stringMatching(/2.*end after/),
    expect.stringMatching(/3.*key/),
  ]);
});
