import * as fc from 'fast-check';
import { below, seeded } from '../base/random.ts';

/** Runs a check on seeded random generators. A failure names the seed that repeats it. */
export const forSeeds = (numRuns, check) =>
  fc.assert(
    fc.asyncProperty(
      fc.noShrink(fc.noBias(fc.integer({ min: 1, max: 2 ** 30 }))),
      async (seed) => void (await check(seeded(seed))),
    ),
    { seed: 1, numRuns },
  );

export const between = (random, least, most) => least + below(random, most - least + 1);
export const oneOf = (random, items) => items[below(random, items.length)];

/** A few random cuts, copies and insertions, for fuzzing a reader. */
export function mutated(random, text, scraps) {
  for (let edits = between(random, 1, 4); edits > 0; edits--) {
    const [at, other] = [below(random, text.length + 1), below(random, text.length + 1)];
    const inserted = oneOf(random, [
      '',
      oneOf(random, [...scraps, '\n', '\r', '\t', ' ', '-1', '99999999999', '__proto__', '\ud800']),
      text.slice(other, other + below(random, 30)),
    ]);
    text = text.slice(0, at) + inserted + text.slice(at + below(random, 6));
  }
  return text;
}
