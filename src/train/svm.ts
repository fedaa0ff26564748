import { range } from '../base/collections.ts';
import { type Random, shuffled } from '../base/random.ts';
import type { Progress } from './progress.ts';

/** One training example, over its own few features. */
export interface SvmExample {
  /** The model's index of each of its features. */
  features: Int32Array;
  /** The output that most violates the margin: its loss, and the gold features less its own. */
  mostViolating(weights: Float64Array): { loss: number; difference: Float64Array };
}

export interface SvmOptions {
  /** The weight of ½‖w‖² against the mean hinge loss. */
  lambda: number;
  /** Training ends when the duality gap is at most this share of the objective. */
  tolerance: number;
  mostPasses: number;
}

export interface SvmResult {
  weights: Float64Array;
  /** The relative duality gap of those weights. */
  gap: number;
  passes: number;
}

const CHECK_EVERY = 5;

/**
 * A structured SVM with margin rescaling, by block-coordinate Frank-Wolfe with weighted averaging (Lacoste-Julien, Jaggi,
 * Schmidt and Pletscher 2013). It needs no step size, and its duality gap bounds the distance from the optimum.
 */
export function trainSvm(
  examples: SvmExample[],
  size: number,
  options: SvmOptions,
  random: Random,
  progress: Progress,
): SvmResult {
  const { lambda, tolerance, mostPasses } = options;
  const n = examples.length;
  const weights = new Float64Array(size);
  const blocks = examples.map(({ features }) => ({ weights: new Float64Array(features.length), loss: 0 }));
  const average = new Float64Array(size);
  let [loss, samples, firstGap] = [0, 0, 0];
  const halfNorm = (of: Float64Array) => (lambda / 2) * of.reduce((total, weight) => total + weight * weight, 0);

  const step = (index: number) => {
    const [{ features }, block] = [examples[index], blocks[index]];
    const corner = examples[index].mostViolating(weights);
    let [gap, norm] = [corner.loss / n - block.loss, 0];
    const direction = corner.difference.map((value, i) => value / (lambda * n) - block.weights[i]);
    direction.forEach((value, i) => {
      gap -= lambda * value * weights[features[i]];
      norm += lambda * value * value;
    });
    const share = norm > 0 ? Math.max(0, Math.min(1, gap / norm)) : Number(gap > 0);
    direction.forEach((value, i) => {
      block.weights[i] += share * value;
      weights[features[i]] += share * value;
    });
    const change = share * (corner.loss / n - block.loss);
    block.loss += change;
    loss += change;
  };

  const primal = () =>
    examples.reduce((total, example) => {
      const { loss: own, difference } = example.mostViolating(average);
      return total + difference.reduce((hinge, value, i) => hinge - value * average[example.features[i]], own) / n;
    }, halfNorm(average));

  const sampleEvery = Math.ceil(n / 20);
  for (let passes = 1; ; passes++) {
    shuffled(range(n), random).forEach((index, place) => {
      step(index);
      if (place % sampleEvery > 0) return;
      const share = 3 / (samples++ + 3);
      for (let i = 0; i < size; i++) average[i] += share * (weights[i] - average[i]);
    });
    if (passes % CHECK_EVERY > 0 && passes > 1 && passes < mostPasses) continue;
    const objective = primal();
    const gap = objective > 0 ? (objective - loss + halfNorm(weights)) / objective : 0;
    firstGap ||= gap;
    if (gap <= tolerance || passes >= mostPasses) return { weights: average, gap, passes };
    progress(
      'Structured SVM',
      Math.max(passes / mostPasses, Math.log(firstGap / gap) / Math.log(firstGap / tolerance)),
      `gap ${gap.toPrecision(2)}`,
    );
  }
}
