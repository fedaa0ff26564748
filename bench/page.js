import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { chromium, expect } from '@playwright/test';
import { range, sum } from '../lib/base/collections.js';
import { appOn } from '../e2e/app.js';
import { findBrowser } from '../e2e/browser.js';
import { serve } from '../e2e/serve.js';
import { figure, median, pairsOf, table, timed } from './lib.js';

/** Runs in the page: from the next `event` until `selector` changes to a text that matches. */
function stopwatch([event, selector, pattern]) {
  window.lap = new Promise((resolve) => {
    const textOf = () => document.querySelector(selector)?.textContent ?? '';
    const start = () => {
      const started = performance.now();
      let last = textOf();
      const observer = new MutationObserver(() => {
        if (textOf() === last) return;
        last = textOf();
        if (!new RegExp(pattern).test(last)) return;
        observer.disconnect();
        resolve(performance.now() - started);
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      setTimeout(() => (observer.disconnect(), resolve(NaN)), 1500);
    };
    addEventListener(event, start, { once: true, capture: true });
  });
}

const RESULT = 'output[aria-label=Result]';

export default async function run() {
  const [site, browser] = [await serve('dist'), await chromium.launch({ executablePath: findBrowser() })];
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
  const app = appOn(page);
  const rows = [];
  const add = (Task, times, unit = 'ms') => {
    const own = times.filter(Number.isFinite);
    rows.push({ Task, Median: `${figure(median(own))} ${unit}`, Worst: `${figure(Math.max(...own))} ${unit}` });
  };
  const lap = async (watch, action) => {
    await page.evaluate(stopwatch, watch);
    await action();
    return page.evaluate(() => window.lap);
  };
  const watchTasks = () =>
    page.evaluate(() => {
      const tasks = (window.tasks = []);
      new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
        type: 'longtask',
      });
    });
  const addTasks = async (when) => {
    const tasks = await page.evaluate(() => window.tasks);
    rows.push({
      Task: `Main-thread tasks over 50 ms ${when}`,
      Median: `${tasks.length} in all`,
      Worst: tasks.length ? `${Math.max(...tasks)} ms` : '',
    });
  };
  const settle = () => page.waitForTimeout(1000);

  await page.goto(site.url);
  add('Cold load to the first result', [
    await (await page.waitForFunction((own) => document.querySelector(own) && performance.now(), RESULT)).jsonValue(),
  ]);
  const english = readdirSync('dist/assets').filter((name) => !name.startsWith('zh-'));
  add(
    'Everything for English, gzipped',
    [sum(english.map((name) => gzipSync(readFileSync(`dist/assets/${name}`)).length)) / 1e6],
    'MB',
  );

  await settle();
  await watchTasks();
  const pairs = pairsOf('en/pairs/google.test');
  const [sentences, slides, labels, keys] = [[], [], [], []];
  await app.field('Unit').selectOption('words');
  for (const { text } of pairs.filter(({ tokens }) => tokens.length === 30).slice(0, 10)) {
    sentences.push(await lap(['input', RESULT, ''], () => app.sentence.fill(text)));
    for (const words of ['22', '10', '16'])
      slides.push(await lap(['input', RESULT, ''], () => app.field('Maximum length').fill(words)));
    await settle();
    const chip = page.locator('.node .chip-2').first();
    labels.push(await lap(['click', '[aria-label="Search status"]', 'Proved'], () => chip.dispatchEvent('click')));
    await settle();
  }
  add('A new sentence of 30 tokens to tree and result', sentences);
  add('The slider to new text', slides);
  add('A label to the proven optimum', labels);
  await addTasks('during those');

  await app.type('The council approved a new plan for the old harbour.');
  await app.tab('Rules');
  const rules = `${range(499)
    .map((rule) => `NP > *[word=w${rule}] : 0\n`)
    .join('')}NP > ADJP : 1`;
  await app.upload(() => app.button('Import').click(), { 'many.rules': rules });
  await app.field('Rule file').press('Control+End');
  for (const key of '0101010101') {
    await settle();
    await page.keyboard.press('Shift+ArrowLeft');
    keys.push(await lap(['keydown', RESULT, ''], () => page.keyboard.press(key)));
  }
  add('A keystroke among 500 rules to the result', keys);

  await app.tab('Programs');
  await watchTasks();
  await app.button(/^Knapsack/).click();
  await expect(app.status).toContainText(/Proved.*\d\d,\d{3} nodes/, { timeout: 60_000 });
  await app.button('Replay the search').click();
  await page.waitForTimeout(10_000);
  await addTasks('while over 10,000 nodes are solved and replayed');
  await app.button('Run again').click();
  await settle();
  add('Stop', [
    await lap(['click', '.programs [aria-label="Search status"]', 'stopped'], () => app.button('Stop').click()),
  ]);

  await app.tab('Evaluate');
  for (const name of ['hybrid', '70%', 'gold']) await app.button(name).click();
  for (const count of [1_000, 10_000, 100_000]) {
    const lines = range(count)
      .map((line) => pairs[line % pairs.length])
      .map(({ text, references }) => JSON.stringify({ text, compression: references[0] }));
    await app.upload(() => app.button('Open files').click(), { 'own.jsonl': lines.join('\n') });
    await expect(app.field('Corpus')).toContainText(`${count.toLocaleString('en')} pairs`, { timeout: 60_000 });
    await settle();
    await watchTasks();
    const { ms } = await timed(async () => {
      await app.button(/^Run \d+ row/).click();
      await page.waitForFunction(
        () => document.querySelector('[aria-label=Progress]').textContent.includes('Done'),
        null,
        { timeout: 600_000, polling: 50 },
      );
    });
    add(`Evaluate: ${count.toLocaleString('en')} pairs`, [ms / 1000], 's');
  }
  await addTasks('during the last');
  table('The page, in Chromium', rows);
  await browser.close();
  site.close();
}
