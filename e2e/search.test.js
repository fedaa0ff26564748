import { expect } from '@playwright/test';
import { test } from './app.js';

test('a trace is replayed, inspected, compared and exported', async ({ app, page }) => {
  await expect(app.status).toContainText('Proved optimal');
  const trace = JSON.parse(await app.download(() => app.menu('Export search', 'Trace as JSON')));
  expect(trace.nodes.length).toBeGreaterThan(1);
  expect(String(await app.download(() => app.menu('Export search', 'Program as LP')))).toContain('delta_3_council');
  expect(String(await app.download(() => app.button(/^Save “Bounds/).click()))).toMatch(/^<svg[^]*<path/);

  const position = app.field('Position in the trace');
  await position.fill('1');
  await app.button('Step forward').click();
  await expect(position).toHaveValue('2');
  await app.button('Replay the search').click();
  await expect(position).not.toHaveValue('2');
  await app.button('Pause').click();

  await page.getByRole('figure', { name: 'Search tree' }).locator('[tabindex]').press('ArrowDown');
  await expect(page.locator('.node .delta').first()).toHaveText(/0\.\d\d/);

  await app.button(/^Pin this run/).click();
  await app.button('Solver options').click();
  await app.field('Form').selectOption('paper');
  await page.getByRole('checkbox', { name: 'Use DCA in the search' }).uncheck();
  await expect(page.locator('.compared')).toContainText('tight form');
  await expect(app.status).toContainText('Proved optimal');
});

test('a program is opened and solved, a bad one is named, and Stop keeps the incumbent', async ({ app, page }) => {
  await app.tab('Programs');
  const lp =
    'Maximize\n obj: 3 x + 2 y + z\nSubject To\n c1: 2 x + 2 y + z <= 3.5\nBounds\n z <= 1\nBinary\n x y\nEnd\n';
  const open = (text) => app.upload(() => app.button('Open an LP or MPS file').click(), { 'own.lp': text });
  await open(lp);
  await expect(app.status).toContainText('Proved optimal: 4');
  await open(lp.replace('Binary', 'General'));
  await expect(app.alert).toContainText('x is a general integer');
  await open(lp.replace('<= 3.5', '>= 9'));
  await expect(app.status).toContainText('infeasible');

  await app.button(/^Knapsack/).click();
  await expect(app.status).toContainText(/Searching.* \d\d+ nodes|,\d{3} nodes/);
  await app.button('Stop').click();
  await expect(app.status).toContainText('stopped with a solution');
  await expect(page.getByLabel('Values')).toContainText('item_');
  await open(lp);
  await expect(app.status).toContainText('Proved optimal: 4');
});
