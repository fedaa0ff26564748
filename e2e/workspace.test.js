import { expect } from '@playwright/test';
import { appOn, PLAN, test } from './app.js';

const SHORT = 'The council approved a new plan.';

async function work(app) {
  await app.type(PLAN);
  await app.field('Max').fill('200');
  await app.node('PP', 'for the old harbour').locator('.chip').click();
  await expect(app.result).toHaveText(SHORT);
}

test('work survives a reload, a second tab, a link and a file', async ({ app, page, context, site }) => {
  await work(app);
  await page.reload();
  await expect(app.result).toHaveText(SHORT);
  const file = await app.download(() => app.menu('Workspace', 'Save to a file'));
  await app.button('Copy a link to this workspace').click();
  await expect(page.getByText('Link copied')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.split('#')[0]).toBe(site);

  const second = await context.newPage();
  await second.goto(site);
  const other = appOn(second);
  await other.type('Dogs bark loudly.');
  await second.goto(link);
  await expect(other.result).toHaveText(SHORT);
  await other.menu('Workspace', /^Dogs bark loudly/);
  await expect(other.sentence).toHaveValue('Dogs bark loudly.');
  await other.upload(() => other.menu('Workspace', 'Open a file…'), { 'saved.json': file });
  await expect(other.result).toHaveText(SHORT);
  await other.type('Cats sleep.');
  await second.close();
  await page.reload();
  await expect(app.result).toHaveText(SHORT);

  await page.goto(link.slice(0, -12));
  await expect(app.alert).toContainText(/cut off/);
  const newer = JSON.stringify({ ...JSON.parse(file), version: 99 });
  await app.upload(() => app.menu('Workspace', 'Open a file…'), { 'newer.json': newer });
  await expect(app.alert.last()).toContainText(/newer/);
  await expect(app.result).toHaveText(SHORT);
});

test('with storage blocked it works, and says that nothing will be kept', async ({ page, site }) => {
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      });
    }
  });
  await page.goto(site);
  await work(appOn(page));
  await expect(page.getByRole('alert')).toContainText('storage is full or blocked');
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });
  test('after one visit it works offline', async ({ app, page, context }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await page.reload();
    await app.type(PLAN);
    await app.field('Model').selectOption('hybrid');
    await expect(app.status).toContainText('Proved optimal');
    await app.tab('Evaluate');
    await expect(page.getByLabel('Corpus', { exact: true })).toContainText(/\d+ pairs/);
  });
});
