import { mean, range } from '../lib/base/collections.js';
import { planBudget } from '../lib/compress/plan.js';
import { compressJob, jobFor, loadTools } from '../lib/compress/sentence.js';
import { loadLanguage } from '../lib/languages/registry.js';
import { solveExact } from '../lib/solvers/exact.js';
import { encode } from '../lib/solvers/program/encode.js';
import { solveProgram } from '../lib/solvers/search/solve.js';
import { emptyTrace } from '../lib/solvers/search/trace.js';
import { solveOnWorkers, warmWorkers } from '../lib/solvers/search/workers.js';
import { figure, geometricMean, median, pairsOf, percent, SPLIT, table, timed } from './lib.js';

const halfToSeventy = ({ size }) => ({ minTokens: Math.ceil(0.5 * size), maxTokens: Math.floor(0.7 * size) });
const problemOf = (job) => planBudget(job, halfToSeventy(job), false).problem;
const agree = (results) => results.every(({ objective }) => Math.abs(objective - results[0].objective) < 1e-5);

async function medianTime(action, repeats) {
  const times = [];
  for (let repeat = 0; repeat < repeats; repeat++) times.push((await timed(action)).ms);
  return median(times);
}

/** Each time includes writing the program, except on the very same program, which both are handed. */
async function race(model, jobs) {
  const ratios = [[], [], []];
  const times = [[], [], [], []];
  for (const problem of jobs.map(problemOf).filter(solveExact)) {
    const tight = encode(problem);
    const paper = await timed(() => solveProgram(encode(problem, 'paper'), { solver: 'highs' }));
    if (!agree([paper.value, solveExact(problem), await solveProgram(tight)])) throw new Error('The solvers disagree');
    const whole = await medianTime(() => solveProgram(encode(problem)), 3);
    const highs = await medianTime(() => solveProgram(tight, { solver: 'highs' }), 3);
    const pdcabb = await medianTime(() => solveProgram(tight), 3);
    const exact = await medianTime(() => solveExact(problem), 9);
    [paper.ms / whole, highs / pdcabb, paper.ms / exact].forEach((ratio, index) => ratios[index].push(ratio));
    [paper.ms, highs, pdcabb, exact].forEach((ms, index) => times[index].push(ms));
  }
  const [paper, highs, pdcabb, exact] = times.map((own) => figure(geometricMean(own)));
  const [overPaper, overSame, exactOverPaper] = ratios.map(
    (own) => `${figure(geometricMean(own))}× (${figure(Math.min(...own))}×)`,
  );
  return {
    Model: model,
    'HiGHS, `paper`': paper,
    'HiGHS, `tight`': highs,
    '`pdcabb`': pdcabb,
    '`exact`': exact,
    '`pdcabb` over HiGHS on `paper`': overPaper,
    '`pdcabb` over HiGHS, same program': overSame,
    '`exact` over HiGHS on `paper`': exactOverPaper,
  };
}

/** The programs whose root relaxation is fractional, with their optima. */
async function fractional(jobs) {
  const found = [];
  for (const program of jobs.map((job) => encode(problemOf(job)))) {
    const plain = await solveProgram(program, { dca: false });
    if (plain.status === 'optimal' && plain.nodes > 1) found.push({ program, plain });
  }
  return found;
}

async function dca(cases, penalty) {
  const [gaps, nodes, plainNodes] = [[], [], []];
  // The QP of p3 has a cap on its size, and is slow well below it.
  const own = penalty === 'p3' ? cases.filter(({ program }) => program.cost.length < 400).slice(0, 25) : cases;
  for (const { program, plain } of own) {
    const { objective } = await solveProgram(program, { solver: 'dca', penalty });
    if (objective !== null) gaps.push((plain.objective - objective) / Math.abs(plain.objective));
    nodes.push((await solveProgram(program, { penalty })).nodes);
    plainNodes.push(plain.nodes);
  }
  return {
    Penalty: penalty,
    Programs: own.length,
    Feasible: percent(gaps.length, own.length),
    'Mean gap': percent(mean(gaps), 1, 2),
    'Nodes with DCA': figure(mean(nodes)),
    'Nodes without': figure(mean(plainNodes)),
  };
}

export default async function run() {
  const english = await loadLanguage('en');
  const all = pairsOf(`en/pairs/google.${SPLIT}`).map(({ text }) => english.parse(text));
  const jobsOf = async (model, parses) => {
    const tools = await loadTools(english, { model });
    return parses.map((parse) => jobFor(tools, parse));
  };
  const middling = all.filter(({ tokens }) => tokens.length >= 20 && tokens.length <= 60);

  let agreed = 0;
  for (const job of [...(await jobsOf('learned', all.slice(0, 200))), ...(await jobsOf('hybrid', all.slice(0, 200)))]) {
    const solvers = ['exact', 'highs', 'pdcabb'];
    agreed += agree(await Promise.all(solvers.map((solver) => compressJob(job, { ...halfToSeventy(job), solver }))));
  }
  table('Agreement within 1e-5', [{ 'Of 200 sentences under `learned` and `hybrid`': `${agreed} of 400` }]);

  const spread = range(14)
    .map((step) => middling.find(({ tokens }) => tokens.length >= 20 + 3 * step && tokens.length < 23 + 3 * step))
    .filter(Boolean);
  const rows = [];
  for (const model of ['hybrid', 'probabilistic', 'learned']) rows.push(await race(model, await jobsOf(model, spread)));
  table(`Milliseconds on ${spread.length} sentences of 20 to 60 tokens: geometric means (worst case)`, rows);

  const cases = await fractional(await jobsOf('hybrid', middling.slice(0, 200)));
  table('DCA alone', [await dca(cases, 'p1'), await dca(cases, 'p2'), await dca(cases, 'p3')]);

  await warmWorkers(2);
  const delays = [];
  for (const { program } of cases.slice(0, 60)) {
    const times = [[], []];
    for (const workers of [1, 2, 2, 1, 1, 2, 2, 1, 1, 2])
      times[workers - 1].push((await timed(() => solveOnWorkers(program, workers))).ms);
    delays.push(Math.min(...times[1]) - Math.min(...times[0]));
  }
  const megabytes = [];
  const small = cases.filter(({ program }) => program.cost.length < 200);
  for (let solves = 1; solves <= 10_000; solves++) {
    await solveProgram(small[solves % small.length].program, { trace: emptyTrace(true, 1) });
    if (solves % 2_000 === 0) megabytes.push(Math.round(process.memoryUsage().rss / 1e6));
  }
  table('Small searches', [
    {
      'Two workers less one, ms: mean (worst)': `${mean(delays).toFixed(2)} (${Math.max(...delays).toFixed(2)})`,
      'MB after each 2,000 solves': megabytes.join(', '),
    },
  ]);
}
