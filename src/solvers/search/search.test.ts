import { afterEach, describe, expect, test, vi } from 'vitest';
import { seeded } from '../../base/random.ts';
import { randomProgram } from '../../testing/problems.ts';
import { forSeeds } from '../../testing/random.ts';
import { EXAMPLE_PROGRAMS } from '../program/examples.ts';
import { BRANCHINGS, PENALTIES, SELECTIONS } from './options.ts';
import { Relaxation } from './relaxation.ts';
import { solveProgram } from './solve.ts';
import { Station } from './station.ts';
import { emptyTrace } from './trace.ts';

/** Workers in this thread, which answer in order but after random delays. */
function slowCrew(size, random) {
  const workers = Array.from({ length: size }, () => ({
    station: new Station(),
    last: Promise.resolve(),
    isAssigned: false,
  }));
  const perform = (task, assignment) => {
    const worker = workers[task.worker];
    const first = worker.isAssigned ? undefined : assignment;
    worker.isAssigned = true;
    const delay = () => (random() < 0.2 ? new Promise(setImmediate) : undefined);
    return (worker.last = worker.last.then(delay).then(() => worker.station.perform(task, first)));
  };
  return () => ({
    size,
    isRemote: true,
    perform,
    dismiss: () => workers.forEach(({ last, station }) => last.then(() => station.release())),
  });
}

const everyCombination = (choices) =>
  Object.entries(choices).reduce(
    (all, [name, values]) => all.flatMap((options) => values.map((value) => ({ ...options, [name]: value }))),
    [{}],
  );

afterEach(() => vi.restoreAllMocks());

test('every combination of options reaches the optimum, between monotone bounds', async () => {
  const random = seeded(5);
  const choices = {
    penalty: PENALTIES,
    growth: [1, 4],
    repair: [true, false],
    dca: [true, false],
    selection: SELECTIONS,
    branching: BRANCHINGS,
    epsilon3: [-1, 0],
    workers: [1, 3],
  };
  let branched = 0;
  for (const { workers, ...options } of everyCombination(choices)) {
    const { program, optimum } = randomProgram(random);
    const trace = emptyTrace(program.maximize, workers);
    const result = await solveProgram(program, {
      ...options,
      starts: workers,
      shareAfter: 0,
      trace,
      crew: slowCrew(workers, random),
    });
    expect(result.status, JSON.stringify(options)).toBe(optimum === null ? 'infeasible' : 'optimal');
    expect(result.objective ?? 0).toBeCloseTo(optimum ?? 0, 4);
    branched += Number(result.nodes > 1);

    const sign = program.maximize ? -1 : 1;
    const [bounds, incumbents] = ['bound', 'incumbent'].map((key) =>
      trace.steps.flatMap((step) => (step[key] === null ? [] : sign * step[key])),
    );
    const ordered = optimum === null ? bounds : [...bounds, sign * optimum, ...incumbents.toReversed()];
    expect(ordered.filter((value, index) => value < ordered[index - 1] - 1e-4)).toEqual([]);
  }
  expect(branched).toBeGreaterThan(250);
});

test.each(PENALTIES)('at a fixed t, DCA with %s never raises its objective', async (penalty) => {
  let compared = 0;
  await forSeeds(80, async (random) => {
    const { program } = randomProgram(random);
    const trace = emptyTrace(program.maximize, 1);
    await solveProgram(program, { solver: 'dca', penalty, t: 6, growth: 1, repair: false, starts: 3, trace });
    for (const { iterates } of trace.runs) {
      const values = iterates.map(({ penalized }) => (program.maximize ? -penalized : penalized));
      compared += Math.max(0, values.length - 1);
      expect(values.filter((value, index) => value > values[index - 1] + 1e-4)).toEqual([]);
    }
  });
  expect(compared).toBeGreaterThan(50);
});

describe('on a program that takes thousands of nodes', () => {
  const program = EXAMPLE_PROGRAMS.knapsack.make();

  test('a seeded run repeats exactly, however its workers are delayed', async () => {
    const run = async (delays, seed) => {
      const trace = emptyTrace(true, 3);
      await solveProgram(program, {
        nodeLimit: 300,
        starts: 3,
        shareAfter: 0,
        seed,
        trace,
        crew: slowCrew(3, seeded(delays)),
      });
      return [
        trace.nodes.map(({ id, worker, bound, outcome }) => [id, worker, bound, outcome]),
        trace.runs.map(({ iterates }) => iterates),
      ];
    };
    const first = await run(1, 7);
    expect(await run(2, 7)).toEqual(first);
    expect(await run(1, 8)).not.toEqual(first);
    expect(new Set(first[0].map(([, worker]) => worker))).toEqual(new Set([0, 1, 2]));
  });

  test('a node limit returns the incumbent and its gap', async () => {
    const result = await solveProgram(program, { nodeLimit: 50 });
    expect(result).toMatchObject({ status: 'feasible', reason: 'node limit', nodes: 50 });
    expect(result.bound).toBeGreaterThan(result.objective);
  });

  test('a stop keeps the trace and the incumbent', async () => {
    const [controller, trace] = [new AbortController(), emptyTrace(true, 1)];
    const result = await solveProgram(program, {
      signal: controller.signal,
      trace,
      onProgress: () => trace.nodes.length > 20 && controller.abort(),
    });
    expect(result).toMatchObject({ status: 'feasible', reason: 'stop', objective: trace.steps.at(-1).incumbent });
  });

  test('a time limit of nothing finds nothing, and says so', async () => {
    expect(await solveProgram(program, { timeLimit: 0 })).toMatchObject({ status: 'stopped', reason: 'time limit' });
  });

  test('DCA alone says when it stopped at a fractional point', async () => {
    expect((await solveProgram(program, { solver: 'dca', t: 1, growth: 1, repair: false })).status).toBe('fractional');
    expect((await solveProgram(program, { solver: 'dca' })).status).toBe('feasible');
  });
});

test('a failed relaxation never prunes a node, nor passes as optimal', async () => {
  const { solve } = Relaxation.prototype;
  const spy = vi.spyOn(Relaxation.prototype, 'solve');
  const statuses = new Set();
  await forSeeds(150, async (random) => {
    const { program, optimum } = randomProgram(random, 5);
    spy.mockImplementation(function (costs) {
      return random() < 0.35 ? { status: 'failed' } : solve.call(this, costs);
    });
    const { status, objective, bound } = await solveProgram(program);
    const sign = program.maximize ? -1 : 1;
    statuses.add(status);
    expect(status !== 'optimal' || Math.abs(objective - optimum) < 1e-5).toBe(true);
    expect(status !== 'infeasible' || optimum === null).toBe(true);
    expect(bound === null || optimum === null || sign * bound <= sign * optimum + 1e-5).toBe(true);
  });
  expect([...statuses]).toEqual(expect.arrayContaining(['optimal', 'feasible']));
});
