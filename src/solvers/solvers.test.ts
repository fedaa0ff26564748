import { describe, expect, test } from 'vitest';
import { bruteForce, checkSolution, randomProblem } from '../testing/problems.ts';
import { forSeeds } from '../testing/random.ts';
import { Optima, solveExact } from './exact.ts';
import { noScores, tripleCount } from './problem.ts';
import { encode, FORMS, keptTokens } from './program/encode.ts';
import { solveProgram } from './search/solve.ts';

describe('exact', () => {
  test('equals brute force, and the checker accepts its answer', () =>
    forSeeds(1500, (random) => {
      const problem = randomProblem(random);
      const solution = solveExact(problem);
      expect(solution?.objective).toBe(bruteForce(problem)[0]);
      expect(solution && checkSolution(problem, solution.kept)).toBe(solution?.objective);
    }));

  test('holds the optimum of every length in one table', () =>
    forSeeds(200, (random) => {
      const problem = randomProblem(random);
      const [first = { cost: new Int32Array(100).fill(1) }, ...others] = problem.budgets;
      const within = (min, max) => ({ ...problem, budgets: [{ ...first, min, max }, ...others] });
      const optima = new Optima(within(0, Infinity));
      for (let length = 0; length < 12; length++) {
        const [best] = bruteForce(within(length, length));
        expect(optima.best(length, length)?.objective).toBe(best);
        expect(optima.lengths().includes(length)).toBe(best !== undefined);
      }
    }));

  test('ranks the next best compressions', () =>
    forSeeds(300, (random) => {
      const problem = randomProblem(random);
      const ranked = new Optima(problem).ranked(6);
      expect(ranked.map(({ objective }) => objective)).toEqual(bruteForce(problem).slice(0, 6));
      expect(ranked.map(({ kept }) => checkSolution(problem, kept))).toEqual(ranked.map(({ objective }) => objective));
    }));
});

describe.each(FORMS)('the %s form', (form) => {
  test.each(['highs', 'pdcabb'])('%s equals brute force, and the checker accepts its answer', (solver) =>
    forSeeds(250, async (random) => {
      const problem = randomProblem(random);
      const [best] = bruteForce(problem);
      const { status, objective, x } = await solveProgram(encode(problem, form), { solver });
      expect(status).toBe(best === undefined ? 'infeasible' : 'optimal');
      expect(objective ?? 0).toBeCloseTo(best ?? 0, 5);
      expect(x && checkSolution(problem, keptTokens(problem.size, x))).toBe(best);
    }),
  );
});

const plain = (size) => ({
  size,
  ...noScores(size),
  triple: new Float64Array(tripleCount(size)),
  fixed: new Int8Array(size),
  rules: [],
  roots: [],
  budgets: [],
});

test.each([1, 2, 13, 30])('the paper form of %i words has (n³ + 3n² + 14n)/6 variables', (n) => {
  expect(encode(plain(n), 'paper').cost).toHaveLength((n ** 3 + 3 * n ** 2 + 14 * n) / 6);
});

test.each(FORMS)('a %s program past the limit is refused', (form) => {
  expect(() => encode(plain(250), form)).toThrow(/variables; the limit is 200,000/);
});
