import { readFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { serve } from './serve.js';

/** The page, by what a person sees and does on it. */
export function appOn(page) {
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
  const field = (name) => page.getByLabel(name, { exact: true }).filter({ visible: true });
  const app = {
    button,
    field,
    sentence: page.getByRole('textbox', { name: 'Sentence', exact: true }),
    result: page.locator('output[aria-label=Result]'),
    status: field('Search status'),
    alert: page.getByRole('alert'),
    tab: (name) => page.getByRole('tab', { name, exact: true }).click(),
    node: (category, words) => page.getByRole('treeitem', { name: `${category} “${words}”` }).first(),
    async menu(name, item) {
      await button(name).click();
      await button(item).click();
    },
    async type(text) {
      await app.sentence.fill(text);
      await expect(page.getByRole('treeitem').first()).toHaveAccessibleName(new RegExp(escaped(`“${text}”`)));
    },
    async download(action) {
      const [file] = await Promise.all([page.waitForEvent('download'), action()]);
      return readFileSync(await file.path());
    },
    async upload(action, files) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), action()]);
      await chooser.setFiles(
        Object.entries(files).map(([name, content]) => ({
          name,
          mimeType: 'text/plain',
          buffer: Buffer.from(content),
        })),
      );
    },
  };
  return app;
}

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Every test runs on the built page under a sub-path, and fails on a console error or a request to another host. */
export const test = base.extend({
  site: [
    async ({ browserName: _ }, provide) => {
      const site = await serve('dist');
      await provide(site.url);
      site.close();
    },
    { scope: 'worker' },
  ],
  faults: [
    async ({ context, site }, provide) => {
      const faults = [];
      context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      context.on('weberror', (error) => faults.push(String(error.error())));
      context.on('request', (request) => {
        if (request.url().startsWith('http') && !request.url().startsWith(site)) faults.push(request.url());
      });
      await provide(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  async app({ page, site }, provide) {
    await page.goto(site);
    const app = appOn(page);
    await expect(app.result).toBeVisible();
    await provide(app);
  },
});

export const PLAN = 'The council approved a new plan for the old harbour.';
