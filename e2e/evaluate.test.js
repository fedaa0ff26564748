import { expect } from '@playwright/test';
import { PLAN, test } from './app.js';

const CSV = `My corpus\r\nsentence;compression\r\n${PLAN};The council approved a plan.\r\nonly one cell\r\n=1+1 is a very easy sum.;=1+1 is a sum.\r\n`;

async function run(app) {
  await app.button(/^Run \d+ rows/).click();
  await expect(app.field('Progress')).toContainText('Done');
}

test('a corpus gives tables, plots, sentences and exports', async ({ app, page }) => {
  await app.tab('Evaluate');
  await expect(app.field('Corpus')).toContainText(/\d+ pairs/);
  await app.upload(() => app.button('Open files').click(), { 'own.csv': CSV });
  await page.getByText('1 row could not be read').click();
  await expect(app.field('Corpus')).toContainText(/2 pairs[^]*Line 4/);
  await run(app);
  await expect(page.getByRole('row', { name: /^keep-all/ })).toBeVisible();
  await expect(app.field('Paired bootstrap')).toContainText('95%');
  expect(String(await app.download(() => app.menu('Export results', 'Every output as CSV')))).toMatch(/'=1\+1/);
  await app.tab('Papers’ tables');
  await expect(page.getByRole('table')).toHaveCount(2);
  await app.tab('Box plots');
  expect(String(await app.download(() => app.button(/^Save “F1/).click()))).toContain('<rect');
  await app.tab('Sentences');
  await app.button('Open line 3 in the workbench').click();
  await expect(app.sentence).toHaveValue(PLAN);
});

test('ratings and trained models are kept, and a run can be cancelled', async ({ app, page }) => {
  await app.tab('Evaluate');
  await run(app);
  await app.tab('Rate');
  await page.getByLabel('Your name').fill('A');
  await app.button('Start rating').click();
  for (const criterion of ['importance', 'grammaticality'])
    await app.field(criterion).getByRole('button', { name: '4' }).click();
  const ratings = String(await app.download(() => app.button('Export ratings').click()));
  const others = ratings.replace(/"rater": ?"A"/g, '"rater":"B"').replace(/"importance": ?4/g, '"importance":2');
  await app.upload(() => app.button(/^Merge/).click(), { 'b.json': others });
  await app.button('Subtree model from this corpus').click();
  await app.upload(() => app.button('Trigram model from text…').click(), { 'mine.txt': `${PLAN} Dogs bark.` });
  await expect(app.button('Export “trigram from mine”')).toBeVisible();

  await page.reload();
  await app.field('Model').selectOption({ label: 'Hybrid (Niu et al.): trigram from mine' });
  await expect(app.status).toContainText('Proved optimal');
  await app.tab('Evaluate');
  await expect(app.field('Models')).toContainText('subtree from');
  await app.tab('Rate');
  await expect(page.getByRole('table')).toContainText(/3\.00 ± 1/);
  await app.button('As Niu et al.').click();
  await app.button(/^Run \d+ rows/).click();
  await app.button('Cancel').click();
  await expect(app.field('Progress')).toContainText('Cancelled');
});
