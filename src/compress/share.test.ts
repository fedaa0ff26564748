import { expect, test } from 'vitest';
import { range, sum } from '../base/collections.ts';
import { between, forSeeds } from '../testing/random.ts';
import { shareOut } from './share.ts';

test('a shared budget gets the best total score, or the nearest length', () =>
  forSeeds(800, (random) => {
    const curve = () =>
      range(12).flatMap((length) =>
        length === 11 || random() < 0.3 ? { length: length + 1, score: between(random, -10, 20) / 2 } : [],
      );
    const repeated = curve();
    const curves = range(between(random, 1, 30)).map(() => (random() < 0.4 ? repeated : curve()));
    const min = between(random, 0, 12 * curves.length);
    const max = min + between(random, 0, 3);

    let best = new Map([[0, 0]]);
    for (const choices of curves) {
      const next = new Map();
      for (const [total, score] of best)
        for (const own of choices)
          next.set(total + own.length, Math.max(next.get(total + own.length) ?? -Infinity, score + own.score));
      best = next;
    }
    const distance = (length) => Math.max(0, min - length, length - max);
    const nearest = Math.min(...[...best.keys()].map(distance));
    const chosen = shareOut(curves, min, max);
    expect(distance(sum(chosen.map(({ length }) => length)))).toBe(nearest);
    const optimum = Math.max(...[...best].filter(([length]) => distance(length) === nearest).map(([, score]) => score));
    expect(nearest > 0 ? optimum : sum(chosen.map(({ score }) => score))).toBeCloseTo(optimum, 6);
  }));
