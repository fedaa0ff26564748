import { readProgram } from '../lib/formats/program/index.js';
import { EXAMPLE_PROGRAMS } from '../lib/solvers/program/examples.js';
import { solveOnWorkers, warmWorkers } from '../lib/solvers/search/workers.js';
import { dataText, figure, table } from './lib.js';

export default async function run() {
  const programs = [
    ...['authors-13-words.lp', 'p0033.mps', 'mixed-150.lp'].map((name) => [
      name,
      readProgram(dataText(`programs/${name}`)),
    ]),
    ...Object.entries(EXAMPLE_PROGRAMS).map(([name, { make }]) => [name, make()]),
  ];
  await warmWorkers(2);
  for (const solver of ['highs', 'pdcabb'])
    await solveOnWorkers(programs[3][1], 2, { solver, timeLimit: 1, nodeLimit: 500 });
  const rows = [];
  for (const [name, program] of programs) {
    const highs = await solveOnWorkers(program, 1, { solver: 'highs' });
    const [one, two] = [await solveOnWorkers(program, 1), await solveOnWorkers(program, 2)];
    if ([one, two].some(({ objective }) => !(Math.abs(objective - highs.objective) < 1e-4)))
      throw new Error(`The solvers disagree on ${name}`);
    rows.push({
      Program: name,
      Optimum: Number(two.objective.toFixed(5)),
      'HiGHS, ms': figure(highs.milliseconds),
      'One worker': figure(one.milliseconds),
      'Two workers': figure(two.milliseconds),
      'Speed-up': (one.milliseconds / two.milliseconds).toFixed(2),
      'Nodes on two': two.nodes.toLocaleString('en'),
    });
  }
  table('Programs', rows);
}
