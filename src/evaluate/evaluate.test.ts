import { expect, test } from 'vitest';
import { range } from '../base/collections.ts';
import { seeded } from '../base/random.ts';
import { loadLanguage } from '../languages/registry.ts';
import { bleu, overlap } from './metrics.ts';
import { PairScorer } from './score.ts';
import { bootstrap, boxOf, pairedBootstrap } from './statistics.ts';

const english = await loadLanguage('en');
const words = (text) => text.split(' ');

test('the first paper’s example scores 66.7', () => {
  const pair = {
    text: 'The aim is to give councils some control over the future growth of second homes.',
    references: ['The aim is to give councils control over the growth of homes.'],
  };
  const { precision, recall, f1 } = new PairScorer(english, pair).scoreText('aim is to give councils some control.');
  expect([precision, recall, f1].map((value) => value.toFixed(1))).toEqual(['87.5', '53.8', '66.7']);
});

test('μ moves F from precision to recall', () => {
  const fOf = (mu) => overlap(words('a b'), [words('a b c d')], mu).f;
  expect([fOf(0), fOf(1e6)]).toEqual([1, expect.closeTo(0.5)]);
});

test('outputs are scored on the corpus’s own tokens', () => {
  const pair = {
    text: "A well-known man doesn't pay.",
    references: ['x'],
    tokens: words("A well-known man does n't pay ."),
    keep: [[1, 1, 1, 1, 1, 1, 1]],
  };
  expect(new PairScorer(english, pair).scoreText(pair.text)).toMatchObject({ f1: 100, rate: 1 });
});

test('BLEU clips against several references, as in the example of Papineni et al.', () => {
  const references = [
    'It is a guide to action that ensures that the military will forever heed Party commands',
    'It is the guiding principle which guarantees the military forces always being under the command of the Party',
    'It is the practical guide for the army always to heed the directions of the party',
  ];
  const output = 'It is a guide to action which ensures that the military always obeys the commands of the party';
  expect(bleu(words(output), references.map(words))).toBeCloseTo(
    ((17 / 18) * (10 / 17) * (7 / 16) * (4 / 15)) ** 0.25,
    10,
  );
  expect(bleu(words('a b c d'), [words('a b c d e f')])).toBeCloseTo(Math.exp(-0.5), 10);
});

test.each([400, 20_000])('the bootstrap interval of %i values is about 1.96 standard errors each way', (count) => {
  const random = seeded(3);
  const { low, high } = bootstrap(range(count).map(() => random()));
  expect((high - low) / (2 * 1.96 * Math.sqrt(1 / 12 / count))).toBeCloseTo(1, 0.6);
});

test('the paired bootstrap sees a small steady gain, and no gain in noise', () => {
  const random = seeded(4);
  const scores = range(200).map(() => 100 * random());
  expect(
    pairedBootstrap(
      scores.map((score) => score + random()),
      scores,
    ).p,
  ).toBeLessThan(0.01);
  expect(pairedBootstrap(scores, scores.toReversed()).p).toBeGreaterThan(0.5);
});

test('a box has its quartiles, whiskers and outliers', () => {
  expect(boxOf([1, 50, 52, 54, 56])).toEqual({ quartiles: [50, 52, 54], whiskers: [50, 56], outliers: [1] });
});
