import { mean } from '../base/collections.ts';
import { seeded } from '../base/random.ts';

export interface Estimate {
  mean: number;
  /** The 95% interval. */
  low: number;
  high: number;
}

const RESAMPLES = 1_000;
/** A larger corpus is resampled in this many blocks of neighbours, which has the same spread at a fixed cost. */
const MOST_BLOCKS = 2_000;

export function quantile(sorted: ArrayLike<number>, share: number): number {
  const place = share * (sorted.length - 1);
  const below = Math.floor(place);
  return sorted[below] + (place - below) * (sorted[Math.min(below + 1, sorted.length - 1)] - sorted[below]);
}

/** The means of seeded resamples, ascending. */
function resampledMeans(values: readonly number[]): Float64Array {
  const blocks = Math.min(values.length, MOST_BLOCKS);
  const [totals, sizes] = [new Float64Array(blocks), new Float64Array(blocks)];
  values.forEach((value, index) => {
    const block = Math.floor((index * blocks) / values.length);
    totals[block] += value;
    sizes[block]++;
  });
  const draws = drawsFor(blocks);
  const means = new Float64Array(RESAMPLES);
  for (let sample = 0, draw = 0; sample < RESAMPLES; sample++) {
    let [total, size] = [0, 0];
    for (const end = draw + blocks; draw < end; draw++) {
      total += totals[draws[draw]];
      size += sizes[draws[draw]];
    }
    means[sample] = total / size;
  }
  return means.toSorted();
}

let lastDraws = new Uint16Array(0);

/** Every figure of a table is resampled alike, so the draws are made once. */
function drawsFor(blocks: number): Uint16Array {
  if (lastDraws.length !== blocks * RESAMPLES) {
    const random = seeded(1);
    lastDraws = new Uint16Array(blocks * RESAMPLES);
    for (let draw = 0; draw < lastDraws.length; draw++) lastDraws[draw] = random() * blocks;
  }
  return lastDraws;
}

const estimateOf = (values: readonly number[], means: Float64Array): Estimate => ({
  mean: mean(values),
  low: quantile(means, 0.025),
  high: quantile(means, 0.975),
});

export const bootstrap = (values: readonly number[]): Estimate =>
  values.length ? estimateOf(values, resampledMeans(values)) : { mean: 0, low: 0, high: 0 };

/** The mean of a - b over the same sentences, with the two-sided chance of a sign so steady if there were no difference. */
export function pairedBootstrap(a: readonly number[], b: readonly number[]): Estimate & { p: number } {
  const differences = a.map((value, index) => value - b[index]);
  const means = resampledMeans(differences);
  const rarer = Math.min(means.filter((value) => value <= 0).length, means.filter((value) => value >= 0).length);
  return { ...estimateOf(differences, means), p: Math.min(1, (2 * (rarer + 1)) / (RESAMPLES + 1)) };
}

export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return values.length < 2
    ? 0
    : Math.sqrt((mean(values.map((value) => (value - centre) ** 2)) * values.length) / (values.length - 1));
}

export interface Box {
  quartiles: [number, number, number];
  /** The furthest values within 1.5 box lengths of the box. */
  whiskers: [number, number];
  /** The distinct values beyond them, to the nearest whole number. */
  outliers: number[];
}

export function boxOf(values: readonly number[]): Box {
  const sorted = Float64Array.from(values).toSorted();
  const quartiles = [0.25, 0.5, 0.75].map((share) => quantile(sorted, share)) as Box['quartiles'];
  const reach = 1.5 * (quartiles[2] - quartiles[0]);
  const isInside = (value: number) => value >= quartiles[0] - reach && value <= quartiles[2] + reach;
  const whiskers = [sorted.find(isInside), sorted.findLast(isInside)] as Box['whiskers'];
  return { quartiles, whiskers, outliers: [...new Set(sorted.filter((value) => !isInside(value)).map(Math.round))] };
}
