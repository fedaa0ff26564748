import { expect, test } from 'vitest';
import { InputError } from '../../base/errors.ts';
import { solveProgram } from '../../solvers/search/solve.ts';
import { randomProgram } from '../../testing/problems.ts';
import { forSeeds, mutated } from '../../testing/random.ts';
import { PROGRAM_FORMATS, readProgram, writeProgram } from './index.ts';

const LP =
  'Maximize\n obj: 3 x + 2 y + z\nSubject To\n c1: 2 x + 2 y + z <= 3.5\nBounds\n 0 <= z <= 1\nBinary\n x y\nEnd\n';

const MPS = `* A comment
NAME demo
OBJSENSE MAX
ROWS
 N  gain
 E  band
 G  low
COLUMNS
 M1 'MARKER' 'INTORG'
 a  gain 3 band 2
 b  gain 2 band 2
 M2 'MARKER' 'INTEND'
 b  low 1
 z  gain 1 band 1
RHS
 gain -10 band 3.5
RANGES
 RNG band -2
BOUNDS
 MI BND z
 UP BND z 1
ENDATA
`;

test('ranges, constants, signs and bounds mean the same in both formats', () => {
  const lp = `\\ A comment
    MAXIMISE gain: 3a + 2 b + z + 10
    s.t. band: 2.5 <= a + a - -2 b + z + 1 <= 45e-1
      low: b => 0
    bounds -inf <= z <= 1
    binaries a b
    end`;
  expect(readProgram(lp)).toEqual(readProgram(MPS));
  expect(readProgram(MPS)).toMatchObject({
    maximize: true,
    offset: 10,
    rowLower: Float64Array.of(1.5, 0),
    rowUpper: Float64Array.of(3.5, Infinity),
    lower: Float64Array.of(0, 0, -Infinity),
    upper: Float64Array.of(1, 1, 1),
  });
});

test.each(PROGRAM_FORMATS)('a program written as %s reads back with the same optimum', (format) =>
  forSeeds(40, async (random) => {
    const { program, optimum } = randomProgram(random);
    const { objective } = await solveProgram(readProgram(await writeProgram(program, format)));
    expect(objective ?? 99).toBeCloseTo(optimum ?? 99, 5);
  }),
);

test('a byte order mark, CRLF and a title change nothing', () => {
  expect(readProgram(`\ufeffMy model\r\n\r\n${LP.replaceAll('\n', '\r\n')}`)).toEqual(readProgram(LP));
});

test.each([
  [LP.replace('Binary', 'General'), /x is a general integer/],
  [LP.replace('+ z\n', '+ [ 2 z ^ 2 ] / 2\n'), /quadratic/],
  [LP.replace('<= 3.5', '<= <='), /Line 4: expected a number, but found "<="/],
  [LP.replace('<= 3.5', '<= 3 + z'), /Line 4: expected the row to end/],
  [LP.replace('+ 2 y', '2 y'), /Line 2: expected \+ or -/],
  [LP.replace('End', 'Semi-continuous\n z\nEnd'), /semi-continuous/],
  [MPS.replace('b  low', 'b  lower'), /Line 13: the row lower is not in ROWS/],
  [MPS.replace('ENDATA', 'QUADOBJ\n z z 2\nENDATA'), /quadratic/],
  [MPS.replace('ENDATA', ' UP BND a 7\nENDATA'), /a is a general integer, from 0 to 7/],
  [MPS.slice(0, -8), /no ENDATA/],
  [LP.slice(0, 50), /no End line/],
  ['Dear reader', /neither an LP file/],
  [' '.repeat(20_000_001), /the limit is 20,000,000/],
])('names the cause (%#)', (text, cause) => {
  expect(() => readProgram(text)).toThrow(cause);
});

test.each(['pdcabb', 'highs'])('%s tells an infeasible program from an unbounded one', async (solver) => {
  const statusOf = async (rows) =>
    (await solveProgram(readProgram(`Maximize\n z\nSubject To\n ${rows}\nBinary\n x y\nEnd`), { solver })).status;
  expect(await statusOf('x + y >= 3')).toBe('infeasible');
  expect(await statusOf('x + y >= 1')).toBe('unbounded');
  expect(await statusOf('2 x + 2 y = 1')).toBe('infeasible');
});

test.each(PROGRAM_FORMATS)('mangled %s is solved or refused', async (format) => {
  const sample = await writeProgram(readProgram(LP), format);
  await forSeeds(1500, async (random) => {
    const text = mutated(random, sample, ['[', ':', '<=', 'inf', 'nan', 'free', '1e99']);
    const outcome = await (async () => solveProgram(readProgram(text)))().catch((error) => error);
    expect(outcome instanceof InputError || outcome.status !== undefined, `${outcome}\n${text}`).toBe(true);
  });
});
