import { expect, test } from 'vitest';
import { InputError } from '../base/errors.ts';
import { solveProgram } from '../solvers/search/solve.ts';
import { randomProgram } from '../testing/problems.ts';
import { forSeeds, mutated } from '../testing/random.ts';
import { PROGRAM_FORMATS, readProgram, writeProgram } from './program-file.ts';

const LP =
  'Maximize\n obj: 3 x + 2 y + z\nSubject To\n c1: 2 x + 2 y + z <= 3.5\nBounds\n 0 <= z <= 1\nBinary\n x y\nEnd\n';

test.each(PROGRAM_FORMATS)('a program written as %s reads back with the same optimum', (format) =>
  forSeeds(40, async (random) => {
    const { program, optimum } = randomProgram(random);
    const { objective } = await solveProgram(await readProgram(await writeProgram(program, format)));
    expect(objective ?? 99).toBeCloseTo(optimum ?? 99, 5);
  }),
);

test('a byte order mark, CRLF and a title change nothing', async () => {
  expect(await readProgram(`\ufeffMy model\r\n\r\n${LP.replaceAll('\n', '\r\n')}`)).toEqual(await readProgram(LP));
});

test.each([
  [LP.replace('Binary', 'General'), /x is a general integer/],
  [LP.replace('+ z\n', '+ [ 2 z ^ 2 ] / 2\n'), /quadratic/],
  [LP.replace('<= 3.5', '<= <='), /malformed/],
  [LP.slice(0, 50), /no End line/],
  ['Dear reader', /neither an LP file/],
  [' '.repeat(20_000_001), /the limit is 20,000,000/],
])('names the cause (%#)', async (text, cause) => {
  await expect(readProgram(text)).rejects.toThrow(cause);
});

test.each(['pdcabb', 'highs'])('%s tells an infeasible program from an unbounded one', async (solver) => {
  const statusOf = async (rows) =>
    (await solveProgram(await readProgram(`Maximize\n z\nSubject To\n ${rows}\nBinary\n x y\nEnd`), { solver })).status;
  expect(await statusOf('x + y >= 3')).toBe('infeasible');
  expect(await statusOf('x + y >= 1')).toBe('unbounded');
  expect(await statusOf('2 x + 2 y = 1')).toBe('infeasible');
});

test.each(PROGRAM_FORMATS)('mangled %s is read or refused, and the reader survives it', async (format) => {
  const sample = await writeProgram(await readProgram(LP), format);
  await forSeeds(300, async (random) => {
    const outcome = await readProgram(mutated(random, sample, ['[', ':', '<=', 'inf', 'nan', 'free'])).catch(
      (error) => error,
    );
    expect(outcome instanceof InputError || outcome.cost?.length > 0, String(outcome)).toBe(true);
  });
  expect((await solveProgram(await readProgram(sample))).objective).toBeCloseTo(4);
});
