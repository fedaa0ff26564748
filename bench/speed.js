import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { range, sum } from '../lib/base/collections.js';
import { compressDocument, compressSentence } from '../lib/index.js';
import { loadLanguage } from '../lib/languages/registry.js';
import { MODEL_NAMES } from '../lib/models/model.js';
import { countWords } from '../lib/text/length.js';
import { CLI, figure, median, pairsOf, PYTHON, python, scratch, secateur, table, timed } from './lib.js';

const SPACY = `import json, os, sys, time
os.environ['OMP_NUM_THREADS'] = os.environ['OPENBLAS_NUM_THREADS'] = '1'
import spacy
nlp = spacy.load('en_core_web_sm', exclude=['ner', 'lemmatizer', 'attribute_ruler'])
texts = json.load(sys.stdin)
list(nlp.pipe(texts[:1000]))
started = time.perf_counter()
list(nlp.pipe(texts[1000:]))
print(1000 * (time.perf_counter() - started))`;

const PEAK_MEMORY = `data:text/javascript,process.on('exit', () => process.stderr.write('peak ' + process.resourceUsage().maxRSS + '\\n'))`;

async function command(lines, workers) {
  writeFileSync(scratch('lines.txt'), lines.join('\n'));
  const args = ['--import', PEAK_MEMORY, CLI, 'compress', '--lines', '--workers', workers, scratch('lines.txt')];
  const { value, ms } = await timed(() =>
    spawnSync(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'], maxBuffer: 2 ** 30 }),
  );
  return { ms, megabytes: Math.round([...String(value.stderr).matchAll(/peak (\d+)/g)].at(-1)[1] / 1024) };
}

export default async function run() {
  const rows = [];
  const add = (Task, Result) => rows.push({ Task, Result });
  const texts = pairsOf('en/pairs/google.train-cased').map(({ text }) => text.replace(/\s+/g, ' '));
  const each = async (own, options) => {
    for (const text of own) await compressSentence(text, options);
  };
  const words = sum(texts.slice(1000).map(countWords));
  await each(texts.slice(0, 1000));
  const { ms } = await timed(() => each(texts.slice(1000)));
  add('Raw text to compression, one core', `${figure((1000 * words) / ms)} words/s`);
  if (PYTHON)
    add('spaCy’s small model, tagging and parsing alone', `${figure((1000 * words) / python(SPACY, texts))} words/s`);

  const chinese = pairsOf('zh/pairs/headlines.test').map(({ text }) => text);
  await each(chinese.slice(100, 400), { model: 'subtree' });
  add(
    '100 Chinese sentences, `subtree`, parsing included',
    `${figure((await timed(() => each(chinese.slice(0, 100), { model: 'subtree' }))).ms)} ms`,
  );

  const starts = [];
  for (const text of texts.slice(0, 9)) starts.push((await timed(() => secateur(['compress'], text))).ms);
  add('The command, from its start to one sentence', `${figure(median(starts))} ms`);
  const lines = (count) => range(count).map((line) => texts[line % texts.length]);
  const peaks = [];
  for (const count of [30_000, 100_000]) {
    const [one, two] = [await command(lines(count), 1), await command(lines(count), 2)];
    add(
      `${count.toLocaleString('en')} lines on one worker, and on two`,
      `${figure(one.ms / 1000)} s and ${figure(two.ms / 1000)} s (${figure(one.ms / two.ms)}×)`,
    );
    peaks.push(`${two.megabytes} MB`);
  }
  add('Peak memory of two workers together: 30,000 lines, and 100,000', peaks.join(' and '));

  const documents = [];
  for (const count of [300, 3000])
    documents.push(
      (await timed(() => compressDocument(texts.slice(0, count).join('\n\n'), { per: 'text', maxWords: 14 * count })))
        .ms,
    );
  add('One limit shared over 300 sentences, and 3,000', documents.map((own) => `${figure(own)} ms`).join(' and '));

  const english = await loadLanguage('en');
  const joined = texts
    .slice(0, 20)
    .map((text) => text.replace(/\W+$/, ''))
    .join(', and ');
  const longest = joined.slice(0, english.tokenize(joined)[249].end);
  let slowest = { ms: 0 };
  for (const model of MODEL_NAMES) {
    await compressSentence(texts[0], { model });
    for (const limit of [{ maxWords: 170 }, { maxTokens: 200 }, { maxChars: 1100 }]) {
      const own = await timed(() => compressSentence(longest, { model, ...limit }));
      if (own.value.status === 'error') throw new Error(own.value.message);
      if (own.ms > slowest.ms) slowest = { ms: own.ms, name: `${model}, ${Object.keys(limit)}` };
    }
  }
  add('250 tokens, the slowest model and unit', `${figure(slowest.ms)} ms (${slowest.name})`);
  table('Speed', rows);
}
