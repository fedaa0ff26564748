import { mean } from '../lib/base/collections.js';
import { compressJob, jobFor, loadTools } from '../lib/compress/sentence.js';
import { loadLanguage } from '../lib/languages/registry.js';
import { countChars, countWords } from '../lib/text/length.js';
import { pairsOf, percent, SPLIT, table } from './lib.js';

const LIMITS = [
  ...[42, 80, 140].map((most) => ['maxChars', most, countChars]),
  ...[5, 10, 20].map((most) => ['maxWords', most, countWords]),
];

/** The text without what may be repaired: spaces, capitals, and a against an. */
const bare = (text) =>
  text
    .toLowerCase()
    .replace(/\ban\b/g, 'a')
    .replace(/\s/g, '');

export default async function run() {
  const tools = await loadTools(await loadLanguage('en'), {});
  const jobs = ['google', 'written']
    .flatMap((name) => pairsOf(`en/pairs/${name}.${SPLIT}`))
    .map(({ text }, index) => {
      const parse = tools.language.parse(text);
      const words = parse.tokens.filter((token) => /^\p{L}{4,}$/u.test(token.text));
      const pin = words[index % words.length]?.text ?? '';
      return { text, pin, plain: jobFor(tools, parse), pinned: jobFor(tools, parse, { keep: [pin] }) };
    });
  const rows = [];
  for (const [option, most, count] of LIMITS) {
    const used = [];
    let [infeasible, faults] = [0, 0];
    for (const { text, pin, plain, pinned } of jobs) {
      const [result, withPin] = await Promise.all([plain, pinned].map((job) => compressJob(job, { [option]: most })));
      for (const own of [result, withPin]) {
        const source = own.tokens.flatMap(({ kept, start, end }) => (kept ? text.slice(start, end) : []));
        faults += (own.status !== 'infeasible' && count(own.text) > most) || bare(own.text) !== bare(source.join(' '));
      }
      faults += !withPin.text.toLowerCase().includes(pin.toLowerCase());
      if (result.status === 'infeasible') infeasible++;
      else if (count(text) <= most) faults += result.text !== text;
      else used.push(count(result.text) / most);
    }
    rows.push({
      Limit: `${option} ${most}`,
      Infeasible: percent(infeasible, jobs.length),
      'Limit used': percent(mean(used), 1),
      'Limits passed, words altered, pins lost, fitting text changed': faults,
    });
  }
  table(`Budgets on ${jobs.length} sentences`, rows);
}
