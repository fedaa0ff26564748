import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from '../index.ts';
import { loadLanguage } from '../languages/registry.ts';
import { textOf } from '../syntax/tree.ts';
import { forSeeds, mutated } from '../testing/random.ts';
import { checkRules } from './read.ts';

const english = await loadLanguage('en');

async function labelOf(words, rules, sentence = 'She did not read the book in the garden.') {
  const tree = await parse(sentence, { rules });
  return tree.labels[tree.nodes.findIndex((node) => textOf(tree, node) === words)];
}

test('guards beat exact productions, which beat patterns, which beat the default rules', async () => {
  const sentence = 'She wrote a letter on Monday.';
  expect(await labelOf('on Monday', undefined, sentence)).toBe(2);
  expect(await labelOf('on Monday', 'VP > PP[marker=on] : 1\nVP > PP : 0', sentence)).toBe(1);
  expect(await labelOf('on Monday', 'VP > PP : 1\nVP -> V NP PP : 1 1 0', sentence)).toBe(0);
  expect(
    await labelOf('on Monday', 'VP -> V NP PP : 1 1 0\nguard day: * > *[word=@days]\n@days = sun* mon*', sentence),
  ).toBe(1);
});

test('the default guards lie under a file unless it is standalone', async () => {
  expect(await labelOf('not', '* > *[role=advmod] : 0')).toBe(1);
  expect(await labelOf('not', 'standalone\n* > *[role=advmod] : 0')).toBe(0);
});

test('a rule reads the same as the paper prints it, or as Windows saves it', () => {
  const read = (text) =>
    checkRules(text, { categories: english.ruleContext.categories }).set.rules.map(({ parent, children, labels }) => [
      parent,
      children,
      labels,
    ]);
  expect(read('\ufeff# mine\r\n\r\nvp → (v  np\tpp) : (1, 1, 2) # why\r\n')).toEqual(read('VP -> V NP PP : 1 1 2'));
});

test.each([
  ['VP -> V NP PP : 1 1', /3 children, but 2 labels/],
  ['VP -> V NQ : 1 1', /"NQ" is not a category/],
  ['VP -> V NP : 1 3', /0, 1 or 2, not "3"/],
  ['VP > PP[colour=red] : 1', /"colour" is not a test/],
  ['VP > PP[word=@none] : 1', /@none is not defined/],
  ['VP > PP[word=a : 1', /PARENT\[tests\]/],
  ['keep the verbs', /no rule/],
  ['version 2', /newer Secateur/],
])('names the line of %s', (rule, reason) => {
  const { errors } = checkRules(`# first\n\n${rule}\nS > NP : 1`, english.ruleContext);
  expect(errors.map(({ line }) => line)).toEqual([3]);
  expect(errors[0].reason).toMatch(reason);
});

test('Table 5 has its 76 rules', () => {
  expect(english.rules(readFileSync('public/models/en/table5.rules', 'utf8')).rules).toHaveLength(76);
});

test('whatever can be read of a mangled rule file labels every node', () =>
  forSeeds(150, async (random) => {
    const lines = mutated(
      random,
      'guard a: * > *[role=obj word!=x|@l]\n@l = a b*\nVP -> V NP | V : 1 0\nN -> "x"\npromote unless a: S > *\n* > PP : 0',
      ['[', ']', '|', ':', '->', '>', '@', '"'],
    ).split(/\r\n|\r|\n/);
    for (let errors; (errors = checkRules(lines.join('\n'), english.ruleContext).errors).length > 0;)
      lines[errors[0].line - 1] = '';
    const { labels, nodes } = await parse('She read the book in bed.', { rules: lines.join('\n') });
    expect(labels.filter((label) => [0, 1, 2].includes(label))).toHaveLength(nodes.length);
  }));
