import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { range, sum } from '../base/collections.ts';
import { readModel } from '../formats/model-file.ts';
import { between, forSeeds } from '../testing/random.ts';
import { trainTrigram } from '../train/trigram.ts';
import { SENTENCE_START, SMOOTHINGS, Trigram, UNKNOWN } from './trigram.ts';

const chances = (trigram, u, v, smoothing) =>
  range(trigram.size).flatMap((w) => (w === SENTENCE_START ? [] : trigram.probability(u, v, w, smoothing)));

test.each(SMOOTHINGS)('with %s, each context sums to 1 however the model is pruned', (smoothing) =>
  forSeeds(40, (random) => {
    const sentences = range(between(random, 1, 60)).map(() =>
      range(between(random, 1, 8)).map(() => `w${Math.floor(12 * random() ** 2)}`),
    );
    const trigram = new Trigram(
      trainTrigram(sentences, { vocabulary: between(random, 1, 14), trigrams: between(random, 1, 200) }),
    );
    for (const u of range(trigram.size)) {
      for (const v of range(trigram.size)) {
        const own = chances(trigram, u, v, smoothing);
        expect(sum(own)).toBeCloseTo(1, 10);
        expect(Math.min(...own)).toBeGreaterThan(0);
      }
    }
  }),
);

test('Kneser-Ney backs off to the words that follow many others, not to the frequent ones', () => {
  const sentences = [
    ...range(9).map(() => ['san', 'francisco']),
    ...['red', 'old', 'my'].map((word) => [word, 'glasses']),
  ];
  const trigram = new Trigram(trainTrigram(sentences));
  const [francisco, glasses] = ['francisco', 'glasses'].map((word) =>
    trigram.probability(UNKNOWN, UNKNOWN, trigram.numberOf(word)),
  );
  expect(glasses).toBeGreaterThan(2 * francisco);
});

test('the shipped model sums to 1, after unknown words too', async () => {
  const trigram = new Trigram(await readModel('trigram', readFileSync('public/models/en/trigram.bin')));
  for (const history of ['of the', 'qqq zzz', 'the qqq']) {
    expect(
      sum(chances(trigram, ...history.split(' ').map((word) => trigram.numberOf(word)), 'kneser-ney')),
    ).toBeCloseTo(1, 9);
  }
});
