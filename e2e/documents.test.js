import { expect } from '@playwright/test';
import { SRT } from '../src/testing/sentences.ts';
import { PLAN, test } from './app.js';

test('prose is shortened in place, restored by a click, and edited in the workbench', async ({ app }) => {
  const saved = async () => String(await app.download(() => app.button('Save the shortened text').click()));
  await app.tab('Documents');
  await app.field('Source text').fill(`${PLAN}\n\nThe work will begin in May.`);
  await app.field('Unit').selectOption('words');
  await app.field('At most').fill('50');
  await app.field('Drop').fill('new');
  await expect.poll(saved).toBe('The council approved a plan for the old harbour.\n\nThe work will begin in May.');
  await app.button('Restore “new”').click();
  await expect.poll(saved).toContain(PLAN);

  await app.button(/^Open “The work will/).click();
  await app.node('PP', 'in May').locator('.chip').click();
  await expect(app.result).toHaveText('The work will begin.');
  await app.button('Take it back to the document').click();
  await expect.poll(saved).toBe(`${PLAN}\n\nThe work will begin.`);

  await app.field('Scope').selectOption('text');
  await app.field('At most').fill('10');
  await expect.poll(saved).toBe('The council approved a new plan.\n\nThe work will begin.');
});

test('subtitles are fitted, and a file in another encoding is named', async ({ app, page }) => {
  await app.tab('Documents');
  const open = (files) => app.upload(() => app.button('Open a file').click(), files);
  await open({ 'film.srt': SRT });
  await expect(page.getByLabel('Shortened', { exact: true })).toContainText(/\d cues? shortened/);
  const saved = String(await app.download(() => app.button('Save the shortened text').click()));
  expect(saved.match(/.*-->.*/g)).toEqual(SRT.match(/.*-->.*/g));

  await open({ 'old.txt': Buffer.from('The café closed.', 'latin1') });
  await expect(app.alert).toContainText('not UTF-8');
  await app.field('Encoding').selectOption('windows-1252');
  await expect(app.field('Source text')).toHaveValue('The café closed.');
});
