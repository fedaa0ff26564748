import { expect, test } from 'vitest';
import { shuffled } from '../base/random.ts';
import { compressJob, jobFor, loadTools } from '../compress/sentence.ts';
import { loadLanguage } from '../languages/registry.ts';
import { readTrees } from '../languages/trees.ts';
import { bracketOf } from '../syntax/tree.ts';
import { forSeeds, mutated, oneOf } from '../testing/random.ts';
import { AWKWARD, CONLLU, PENN } from '../testing/sentences.ts';
import { TREE_OUTPUTS, writeTree } from './tree-files.ts';

const english = await loadLanguage('en');
const tools = await loadTools(english, {});
const read = (text, format) => readTrees(text, format)[0].value.parseWith(english);
const write = (parse, format, kept) => writeTree({ parse, labels: parse.nodes.map(() => 2), kept }, format);

test('reads Penn brackets with function tags, a trace and an unlabelled root', async () => {
  const parse = read(PENN, 'penn');
  expect(parse.text).toBe('The old dog was seen in the park (again).');
  expect(parse.relations.slice(0, 8)).toEqual(['det', 'amod', 'nsubj:pass', 'aux:pass', 'root', 'case', 'det', 'obl']);
  expect((await compressJob(jobFor(tools, parse), { maxWords: 4 })).text).toBe('The dog was seen.');
});

test('reads CoNLL-U with a multiword token, an empty node and a crossing arc', () => {
  const parse = read(CONLLU, 'conllu');
  expect(parse.text).toBe("A hearing isn't scheduled on the issue today.");
  expect(parse.heads).toEqual([1, 4, 4, 4, -1, 7, 7, 4, 4, 4]);
  expect(read(`\ufeff${CONLLU.replace(/# text.*\n/, '').replaceAll('\n', '\r\n')}`, 'conllu')).toEqual(parse);
});

test('both formats give back the tree that was written, with or without its crops', () =>
  forSeeds(100, (random) => {
    const words = shuffled(english.tokenize(oneOf(random, AWKWARD.slice(0, -1))), random);
    const parse = english.parse(words.map(({ text }) => text).join(' '));
    const kept = random() < 0.5 ? undefined : parse.tokens.map(() => random() < 0.5);
    expect(read(write(parse, 'conllu', kept), 'conllu')).toEqual(parse);
    const again = read(write(parse, 'penn', kept), 'penn');
    expect(bracketOf(again.nodes)).toEqual(bracketOf(parse.nodes));
    expect(again.tokens.map(({ text }) => text)).toEqual(parse.tokens.map(({ text }) => text));
  }));

test.each([
  ['penn', '\n(S (NP (NN dog)) (VP (VB sits)', /Line 2: the bracket "\(VP" is never closed/],
  ['penn', '(S (NN dog)))', /Line 1: "\)" stands after the end/],
  ['penn', `${'(S '.repeat(5000)}(NN a)${')'.repeat(5000)}`, /levels; the limit is 600/],
  ['conllu', CONLLU.replace('0\troot', '2\troot'), /Line 4: the heads form a cycle/],
  ['conllu', CONLLU.replace('8\tcase', '80\tcase'), /Line 10: the head "80"/],
])('names the place of a fault in %s (%#)', (format, text, message) => {
  expect(readTrees(text, format)[0].error).toMatch(message);
});

test.each([
  ['penn', PENN],
  ['conllu', CONLLU],
])('mangled %s is either refused with its line, or compresses and exports', (format, sample) =>
  forSeeds(500, async (random) => {
    for (const { value, error } of readTrees(
      mutated(random, sample, ['(', ')', '()', '(CC and)', '(, ,)', '0', '3-9', '_', '#']),
      format,
    )) {
      const parse = value?.parseWith(english);
      const result = parse && (await compressJob(jobFor(tools, parse), { rate: 0.5 }));
      for (const output of parse ? TREE_OUTPUTS : []) write(parse, output);
      expect(error ?? result.status).toMatch(/^Line \d+: |^optimal$/);
    }
  }),
);

test('markup in a sentence stays text in every picture', () => {
  const parse = read('(S (NN <script>) (NN \\input{x}) (NN 5%]&$_^~#))', 'penn');
  expect(write(parse, 'svg')).toContain('&lt;script&gt;');
  expect(write(parse, 'svg')).not.toContain('<script');
  expect(write(parse, 'latex')).toContain('{\\textbackslash{}input\\textbraceleft{}x\\textbraceright{}}');
  expect(write(parse, 'latex')).toContain('{5\\%]\\&\\$\\_\\textasciicircum{}\\textasciitilde{}\\#}');
});
