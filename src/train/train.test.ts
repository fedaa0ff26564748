import { expect, test } from 'vitest';
import { range, sum } from '../base/collections.ts';
import { seeded } from '../base/random.ts';
import { compress } from '../index.ts';
import { writeModel } from '../formats/model-file.ts';
import { loadLanguage } from '../languages/registry.ts';
import { FEATURE_SETS } from '../models/parts.ts';
import { scansOf } from '../models/scorer.ts';
import { alignSubsequence } from './align.ts';
import { clusterWords } from './clusters.ts';
import { NetworkTrainer, randomNetwork } from './network.ts';
import { silent } from './progress.ts';
import { LOSSES, SUBTREE_DEFAULTS, trainSubtree } from './subtree.ts';
import { trainSvm } from './svm.ts';

test('the aligner takes the repeat that leaves the fewest stretches', () => {
  const align = (source, target) => alignSubsequence(source.split(' '), target.split(' '));
  expect(align('the man saw the dog', 'the dog')).toEqual([3, 4]);
  expect(align('the man saw the dog', 'the man')).toEqual([0, 1]);
  expect(align('the man saw the dog', 'dog man')).toBeUndefined();
});

test('the network’s gradients agree with finite differences, dropout included', () => {
  const random = seeded(2);
  const network = randomNetwork({ width: 8, blocks: 2 }, Int32Array.from(range(7)), 4, random);
  network.embeddings.table = network.embeddings.table.map((value) => 10 * value);
  const batch = {
    size: 7,
    rows: Int32Array.from(range(7)),
    scans: scansOf([
      [1, -1, 3, 1, 3],
      [-1, 0],
    ]),
  };
  const slopes = range(7 * 4).map(() => random() - 0.5);
  // The same stretches of noise each time.
  let draws = seeded(3);
  const trainer = new NetworkTrainer(network, 0.2, () => draws());
  const run = () => {
    let loss;
    draws = seeded(4);
    const { words, layers } = trainer.gradients(batch, ({ values }, gradient) => {
      loss = sum(slopes.map((slope, i) => slope * values[i]));
      gradient.set(slopes);
    });
    return { loss, gradients: [words, ...layers].map(({ values }) => values.slice()) };
  };
  const { gradients } = run();
  const errors = [network.embeddings.table, ...trainer.runner.weights.map(({ values }) => values)].flatMap(
    (values, part) =>
      [...values].map((value, i) => {
        const [above, below] = [1e-3, -1e-3].map((step) => ((values[i] = value + step), run().loss));
        values[i] = value;
        return Math.abs((above - below) / 2e-3 - gradients[part][i]);
      }),
  );
  expect(errors.length).toBeGreaterThan(500);
  // A step can cross the kink of a unit.
  expect(errors.filter((error) => !(error < 2e-3)).length).toBeLessThan(errors.length / 100);
});

test('words that stand in the same places share a cluster', () => {
  const random = seeded(1);
  const stream = Int32Array.from(range(3000), (index) => 4 * (index % 3) + Math.floor(4 * random()));
  const [classOf] = clusterWords(stream, 12, [3], silent);
  expect(range(12).map((word) => classOf.indexOf(classOf[word]))).toEqual([0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8]);
});

test('the SVM reaches the optimum of a problem solved by hand', () => {
  // λw²/2 + the mean of max(0, 1 - w) and max(0, 1 - 4w) is least at w = 1/(2λ).
  const example = (x) => ({
    features: Int32Array.of(0),
    mostViolating: ([w]) =>
      1 - x * w > 0 ? { loss: 1, difference: Float64Array.of(x) } : { loss: 0, difference: Float64Array.of(0) },
  });
  const { weights, gap } = trainSvm(
    [example(1), example(4)],
    1,
    { lambda: 1, tolerance: 1e-6, mostPasses: 5000 },
    seeded(1),
    silent,
  );
  expect(weights[0]).toBeCloseTo(0.5, 2);
  expect(Math.abs(gap)).toBeLessThan(1e-6);
});

const english = await loadLanguage('en');
const PAIRS = ['dog', 'man', 'girl'].flatMap((noun) =>
  ['old', 'small', 'happy'].map((adjective, line) => ({
    line,
    text: `The ${adjective} ${noun} slept in the garden.`,
    references: [`The ${noun} slept in the garden.`],
  })),
);
const OPTIONS = { ...SUBTREE_DEFAULTS, rateBounds: [0, 1] };

test.each(FEATURE_SETS.flatMap((featureSet) => LOSSES.map((loss) => [featureSet, loss])))(
  '%s with the %s loss learns to drop adjectives',
  async (featureSet, loss) => {
    const { model } = trainSubtree(english, PAIRS, { ...OPTIONS, featureSet, loss }, silent);
    const weights = await writeModel('subtree', model);
    expect((await compress('The tired cat waited at the door.', { model: featureSet, weights })).text).toBe(
      'The cat waited at the door.',
    );
  },
);

test('the same seed gives the same weights, and pairs that are not deletions are counted', () => {
  const train = (seed) =>
    trainSubtree(
      english,
      [...PAIRS, { line: 12, text: 'The dog slept.', references: ['A cat woke.'] }],
      { ...OPTIONS, seed },
      silent,
    );
  expect(train(1).model).toEqual(train(1).model);
  expect(train(1).notes[0]).toMatch(/Skipped 1 pair whose compression is not a deletion.*line 12/);
});
