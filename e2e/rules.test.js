import { expect } from '@playwright/test';
import { PLAN, test } from './app.js';

test('rules are typed with completion, errors on their line, and their effect', async ({ app, page }) => {
  await app.type(PLAN);
  await app.field('Max').fill('200');
  await app.tab('Rules');
  await app.field('Rule file').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.type('NP > ADJ');
  await expect(page.getByRole('option', { name: /ADJP/ })).toBeVisible();
  await page.keyboard.type('P : 0');
  await expect(app.result).toHaveText('The council approved a plan for the harbour.');
  await expect(page.locator('.node.matched')).toHaveCount(2);
  await page.keyboard.press('Escape');
  await page.keyboard.insertText('\nVP -> V NP : 1');
  await expect(app.alert).toContainText(/Line 2: 2 children, but 1 label.*last good rules/);
  await expect(app.result).toHaveText('The council approved a plan for the harbour.');
  await page.keyboard.insertText(' 1');
  expect(String(await app.download(() => app.button('Export').click()))).toBe('NP > ADJP : 0\nVP -> V NP : 1 1');

  await app.upload(() => app.button('Import').click(), { 'own.rules': '\ufeffNP > PP : 0\r\nVP > PP : 0\r\n' });
  await expect(app.result).toHaveText('The council approved a new plan.');
  await app.tab('Effect');
  await app.field('Your sentences').fill('She lives in Paris.\nDogs bark.');
  await expect(page.getByText('1 of 2 outputs changed')).toBeVisible();
});

test('a label becomes a rule, and its node then points at that rule', async ({ app, page }) => {
  await app.type(PLAN);
  await app.node('ADJP', 'new').locator('.chip').click();
  await app.button('Make it a rule').click();
  await expect(page.locator('.cm-activeLine')).toHaveText('NP > ADJP[role=amod] : 0');
  await expect(app.node('ADJP', 'old')).toHaveAccessibleName(/label 0/);
});

test('the grammar parser steps through its trees, and says where it stuck', async ({ app, page }) => {
  await app.menu('Examples', 'Niu et al.: the telescope');
  await expect(app.result).toHaveText(/^(?:The )?man saw (?:the )?dog\.$/i);
  await expect(app.alert).toHaveCount(0);
  await app.menu('Examples', 'Niu et al.: the pajamas');
  await expect(page.getByText('Tree 1 of 2')).toBeVisible();
  const level = await app.node('PP', 'in my pajamas').getAttribute('aria-level');
  await app.button('Next tree').click();
  await expect(app.node('PP', 'in my pajamas')).not.toHaveAttribute('aria-level', level);
  await app.tab('Grammar');
  await expect(page.locator('pre')).toContainText('"elephant"');
  await app.type('I shot shot an elephant.');
  await expect(app.alert).toContainText(/shot.*statistical tree/);
});

test('a tree is imported, mended by hand and exported, and its text stays text', async ({ app, page }) => {
  await app.button('Import tree').click();
  await app.field('Penn brackets or CoNLL-U').fill('(S (NP (PRP She)) (VP (VBD saw)');
  await app.button('Import').click();
  await expect(app.alert).toContainText(/Line 1/);
  await app
    .field('Penn brackets or CoNLL-U')
    .fill(
      String.raw`( (S (NP-SBJ (PRP She)) (VP (VBD saw) (NP (DT the) (NN <script>)) (PP (IN with) (NP (NN \input{}))))) )`,
    );
  await app.button('Import').click();
  await page.keyboard.press('Escape');
  await app
    .node('PP', 'with \\input{}')
    .locator('.category')
    .dragTo(app.node('NP', 'the <script>').locator('.category'), { steps: 4 });
  await app.node('NP', 'the <script> with \\input{}').locator('.category').click();
  await app.field('Category').selectOption('QP');
  await app.node('VBD', 'saw').locator('.category').click();
  await app.field('Tag').selectOption('VBZ VERB');
  await app.button('Show the dependency arcs').click();
  await expect(page.locator('.arcs')).toContainText('nmod');

  const exported = async (format) => String(await app.download(() => app.menu('Export tree', format)));
  expect(await exported('Penn brackets')).toMatch(/\(QP-L1 \(DT the\) \(NN <script>\) \(PP/);
  expect(await exported('CoNLL-U')).toMatch(/saw\t\S+\tVERB\tVBZ/);
  expect(await exported('SVG picture')).toMatch(/^(?![^]*<script)[^]*script/);
  expect(await exported('LaTeX (forest)')).toMatch(/^(?![^]*\\input)[^]*begin\{forest\}/);
  expect((await exported('PNG picture')).slice(1, 4)).toBe('PNG');
});
