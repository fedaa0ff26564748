import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { appOn, PLAN, test } from './app.js';

test('it opens on a search that branches, and follows labels, pins and the slider', async ({ app, page }) => {
  await expect(app.status).toHaveText(/Proved optimal.* \d+ nodes/);
  await app.type(PLAN);
  await app.field('Unit').selectOption('words');
  await app.field('Maximum length').fill('10');
  await expect(app.result).toHaveText(PLAN);
  await app.node('PP', 'for the old harbour').locator('.chip').click();
  await expect(app.result).toHaveText('The council approved a new plan.');
  await app.button('new: kept').click();
  await expect(app.result).toHaveText('The council approved a plan.');
  await expect(app.status).toContainText('Proved optimal');
  await app.button('Undo').click();
  await app.button('Undo').click();
  await expect(app.result).toHaveText(PLAN);

  const track = await page.locator('.track').boundingBox();
  await page.mouse.move(track.x + track.width - 8, track.y + track.height - 8);
  await page.mouse.down();
  await page.mouse.move(track.x + track.width / 2, track.y + track.height - 8, { steps: 5 });
  await expect(app.result).toHaveText('The council approved a plan.');
  await page.mouse.up();
});

test('a word has a score and a reason, and there are other compressions and models', async ({ app, page }) => {
  await app.type('The council did not approve the new plan on Tuesday.');
  await app.button('Show each word’s score').click();
  await expect(app.button('council: kept')).toContainText(/\d\.\d/);
  await app.node('ADV', 'not').locator('.category').click();
  await expect(page.locator('.why')).toContainText(/negation guard.*Striking it would/);
  await app.tab('Next best');
  const second = page.locator('.choices button').nth(1);
  await second.click();
  await expect(app.result).toHaveText(await second.locator('.prose').textContent());
  for (const model of ['hybrid', 'probabilistic', 'subtree', 'mcdonald', 'trunk']) {
    await app.field('Model').selectOption(model);
    await expect(app.status).toContainText('Proved optimal');
  }
  await expect(app.result).toHaveText('The council did not approve the plan.');
});

test('bad input gets a plain message, and the text stays', async ({ app, page }) => {
  for (const [text, message] of [
    ['', /no text/],
    ['word '.repeat(300), /the limit is 250/],
    ['Le conseil municipal a approuvé mardi un nouveau projet pour le vieux port.', /French/],
  ]) {
    await app.sentence.fill(text);
    await expect(page.locator('.result')).toContainText(message);
    await expect(app.sentence).toHaveValue(text);
  }
  for (const text of ['?!', 'Hello']) {
    await app.sentence.fill(text);
    await expect(app.result).toHaveText(text);
  }
  await app.sentence.fill(`${PLAN} Nobody objected.`);
  await app.button('Next sentence').click();
  await expect(app.result).toHaveText('Nobody objected.');
  await app.field('Max').fill('5');
  await expect(app.alert).toContainText('the shortest has 16 characters');
  await app.field('Min').fill('9');
  await expect(app.alert).toContainText('above the maximum');
});

test('everything on the tree can be done by keyboard alone', async ({ app, page }) => {
  const { keyboard } = page;
  const tabTo = async (target) => {
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(60);
      await keyboard.press('Tab');
    }
  };
  await tabTo(app.sentence);
  await keyboard.press('Control+a');
  await keyboard.insertText('She saw the man with a telescope.');
  await expect(app.node('PP', 'with a telescope')).toBeVisible();
  await tabTo(page.getByRole('tree'));
  for (const key of ['Home', 'ArrowDown', 'ArrowDown', 'ArrowRight']) await keyboard.press(key);
  const phrase = app.node('PP', 'with a telescope');
  if ((await page.getByRole('treeitem', { selected: true }).getAttribute('aria-label')).includes('telescope'))
    await keyboard.press('ArrowDown');
  while ((await phrase.getAttribute('aria-selected')) !== 'true') await keyboard.press('ArrowRight');
  const level = await phrase.getAttribute('aria-level');
  await keyboard.press('0');
  await expect(app.result).toHaveText('She saw the man.');
  await keyboard.press('1');
  await expect(app.result).toHaveText('She saw the man with a telescope.');
  await keyboard.press('Control+z');
  await expect(app.result).toHaveText('She saw the man.');
  await keyboard.press('m');
  await expect(app.field('Move under')).toBeFocused();
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  await expect(phrase).not.toHaveAttribute('aria-level', level);
});

test('Chinese loads when needed, survives an input method, and has words to split and join', async ({ page, site }) => {
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  await page.goto(site);
  const app = appOn(page);
  await expect(app.status).toContainText('Proved optimal');
  expect(requests.filter((url) => url.includes('/zh-'))).toEqual([]);

  await app.sentence.fill('市政府昨天宣布了新的');
  await expect(app.field('Language')).toContainText('Auto: Chinese');
  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', { text: 'jihua', selectionStart: 5, selectionEnd: 5 });
  await expect(app.sentence).toHaveValue('市政府昨天宣布了新的jihua');
  await expect(page.getByRole('tree')).not.toContainText('jihua');
  await session.send('Input.insertText', { text: '计划。' });
  await expect(app.sentence).toHaveValue('市政府昨天宣布了新的计划。');
  await expect(app.node('IP', '市政府昨天宣布了新的计划。')).toBeVisible();

  await app.button(/^计划: /).click();
  await app.button('Split 计 | 划').click();
  await app.button(/^计: /).click();
  await app.button('Join 计 + 划').click();
  await expect(app.button(/^计划: /)).toBeVisible();
});

test('a worker that dies is replaced', async ({ app, page }) => {
  await expect(app.status).toContainText('Proved optimal');
  const dead = page.workers();
  await Promise.all(
    dead.map((worker) => Promise.all([worker.waitForEvent('close'), worker.evaluate(() => void setTimeout(close))])),
  );
  await app.type(PLAN);
  await expect(app.status).toContainText('Proved optimal');
  expect(dead.length).toBeGreaterThan(1);
});

test('a model that fails to load says so, and loads on a retry', async ({ page, site, context, faults }) => {
  await context.route('**/en-learned-*', (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.goto(site);
  const app = appOn(page);
  await expect(app.alert).toContainText('could not be loaded');
  await app.button('Retry').click();
  await expect(app.result).toBeVisible();
  expect(faults.splice(0).filter((fault) => !fault.includes('503'))).toEqual([]);
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing serious in ${colorScheme}, and nothing overflows a phone`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    const views = {
      Workbench: async () => (await app.tab('Rules'), app.field('Rule file').waitFor()),
      Documents: async () => (
        await page.locator('.documents .empty button').first().click(),
        app
          .button(/^Restore/)
          .first()
          .waitFor()
      ),
      Evaluate: async () => (
        await app.button(/^Run \d+ rows/).click(),
        expect(app.field('Progress')).toContainText('Done')
      ),
      Programs: async () => (await app.button(/^Vertex cover/).click(), await app.button('Stop').click()),
    };
    for (const [name, fill] of Object.entries(views)) {
      await app.tab(name);
      await fill();
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}: ${id}: ${html}`))).toEqual([]);
    }
    await page.setViewportSize({ width: 390, height: 800 });
    for (const name of Object.keys(views)) {
      await app.tab(name);
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), name).toBe(390);
    }
  });
}
