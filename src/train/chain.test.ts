import { expect, test } from 'vitest';
import { range, sum } from '../base/collections.ts';
import { junctionOf, NO_WORD, OUTPUTS, worthOutput } from '../models/outputs.ts';
import { between, forSeeds } from '../testing/random.ts';
import { addChainGradient } from './chain.ts';

const SIZE = 7;

/** By listing every compression. Each is a bit mask over `words`. */
function surprise(logits, words, chosen, style) {
  const oddsOf = (mask) => {
    const path = [-1, ...range(words.length).filter((place) => mask & (1 << place)), words.length];
    const wordAt = (place) => words[place] ?? NO_WORD;
    const steps = path.slice(1).map((to, step) => {
      const worth = to < words.length ? logits[words[to] * OUTPUTS + worthOutput(style)] : 0;
      return worth + (to > path[step] + 1 ? junctionOf(logits, wordAt(path[step]), wordAt(to)) : 0);
    });
    return Math.exp(sum(steps));
  };
  return Math.log(sum(range(2 ** words.length - 1).map((mask) => oddsOf(mask + 1))) / oddsOf(chosen));
}

test('the gradient for a compression is that of its surprise among all compressions', () =>
  forSeeds(5, (random) => {
    const logits = Float32Array.from({ length: SIZE * OUTPUTS }, () => 2 * random() - 1);
    const words = range(SIZE).filter((word) => word === 3 || random() < 0.8);
    const [chosen, style] = [between(random, 1, 2 ** words.length - 1), between(random, 0, 2)];
    const gradient = new Float32Array(logits.length);
    addChainGradient(logits, gradient, words, (word) => (chosen & (1 << words.indexOf(word))) > 0, style);
    const nudged = (at, by) => surprise(logits.with(at, logits[at] + by), words, chosen, style);
    gradient.forEach((found, at) => expect(found).toBeCloseTo((nudged(at, 0.01) - nudged(at, -0.01)) / 0.02, 2));
  }));

test('a long sentence of sure words does not overflow', () => {
  const words = range(150);
  const logits = new Float32Array(words.length * OUTPUTS);
  for (const word of words) logits[word * OUTPUTS + worthOutput(0)] = 12;
  const gradient = new Float32Array(logits.length);
  addChainGradient(logits, gradient, words, (word) => word !== 70, 0);
  expect(gradient[70 * OUTPUTS + worthOutput(0)]).toBeCloseTo(1, 2);
});
