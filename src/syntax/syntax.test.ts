import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { maxBy, range, sum } from '../base/collections.ts';
import { shuffled } from '../base/random.ts';
import { writePenn } from '../formats/penn.ts';
import { restoreTree, storeTree } from '../formats/stored-tree.ts';
import { compressJob, jobFor, loadTools } from '../compress/sentence.ts';
import { loadLanguage } from '../languages/registry.ts';
import { GrammarParses } from '../languages/trees.ts';
import { between, forSeeds, oneOf } from '../testing/random.ts';
import { AWKWARD } from '../testing/sentences.ts';
import { EXAMPLES } from '../ui/workbench/examples.ts';
import { Chart } from './grammar/chart.ts';
import { makeGrammar } from './grammar/grammar.ts';
import { movableTo, withMove } from './mend.ts';
import { bestTree } from './projective.ts';
import { projectivize } from './sentence.ts';
import { isLeaf, textOf } from './tree.ts';

const [english, chinese] = await Promise.all([loadLanguage('en'), loadLanguage('zh')]);

/** The children of each node tile it, and the leaves are the tokens. */
function expectSound({ nodes, tokens }) {
  expect(nodes.filter(isLeaf).map(({ start, end }) => [start, end])).toEqual(
    tokens.map((_, index) => [index, index + 1]),
  );
  for (const { start, end, children } of nodes.filter((node) => !isLeaf(node))) {
    expect([...children.map((child) => nodes[child].start), end]).toEqual([
      start,
      ...children.map((child) => nodes[child].end),
    ]);
    expect(children.filter((child) => nodes[child].role === 'head')).toHaveLength(1);
  }
}

test('phrases take the categories of the first paper, and of the Chinese treebank', () => {
  expect(writePenn(english.parse('He said that the man who left wants to stay.'))).toBe(
    '(ROOT (S (NP (P He)) (VP (V said) (OC (IN that) (S (NP (DT the) (N man) (ATTC (NP (WP who)) (VP (V left)))) (VP (V wants) (TOP (TO to) (VP (V stay))))))) (SYM .)))',
  );
  expect(writePenn(english.parse('We left because it rained.'))).toBe(
    '(ROOT (S (NP (P We)) (VP (V left) (ADVC (IN because) (S (NP (P it)) (VP (V rained))))) (SYM .)))',
  );
  const categories = chinese
    .parse('他在学校里读了老师写的中国的小说和两篇文章。')
    .nodes.map(({ category }) => category);
  expect(categories).toEqual(expect.arrayContaining(['IP', 'NP', 'VP', 'PP', 'LCP', 'DNP', 'CP', 'QP']));
});

test('the decoder finds the best of all projective trees', () =>
  forSeeds(150, (random) => {
    const n = between(random, 1, 5);
    const trees = range(n)
      .reduce((all) => all.flatMap((heads) => range(n + 1).map((head) => [...heads, head - 1])), [[]])
      .filter((heads) => heads.indexOf(-1) === heads.lastIndexOf(-1))
      .filter((heads) => heads.every((_, word) => range(n).reduce((at) => heads[at] ?? -1, word) < 0))
      .filter((heads) => projectivize(heads).join() === heads.join());
    const placeOf = (head, word) => word * n + (head < 0 ? word : head);
    // One tree is often favoured, so that each word's own choice is sometimes a tree and sometimes not.
    const arcs = Float32Array.from(range(n * n), random);
    oneOf(random, trees).forEach((head, word) => (arcs[placeOf(head, word)] += random()));
    const scoreOf = (heads) => sum(heads.map((head, word) => arcs[placeOf(head, word)]));
    expect(bestTree(arcs, n)).toEqual(maxBy(trees, scoreOf));
  }));

test('traditional characters are parsed as their simplified forms are', () => {
  const [simplified, traditional] = ['这个国家的经济发展很快。', '這個國家的經濟發展很快。'].map((text) =>
    chinese.parse(text),
  );
  expect(traditional.nodes).toEqual(simplified.nodes);
  expect(traditional.tokens.map(({ text }) => text)).toContain('經濟');
});

test('any jumble of words gets a sound tree, which stays sound when a phrase is moved', () =>
  forSeeds(200, (random) => {
    const source = oneOf(random, AWKWARD);
    const language = /\p{sc=Han}/u.test(source) ? chinese : english;
    const words = shuffled(language.tokenize(source), random).slice(0, between(random, 1, 25));
    let parse = language.parse(words.map(({ text }) => text).join(language.spaced ? ' ' : ''));
    for (const _ of range(3)) {
      expectSound(parse);
      expect(restoreTree(storeTree(parse, true))).toEqual(parse);
      const id = between(random, 0, parse.nodes.length - 1);
      const target = oneOf(random, movableTo(parse, id));
      if (target !== undefined) parse = withMove(parse, id, target);
    }
  }));

test('a phrase that moves from a verb to a noun changes its function', () => {
  const parse = english.parse('She wrote a letter on Monday.');
  const idOf = (words) => parse.nodes.findIndex((node) => textOf(parse, node) === words);
  const moved = withMove(parse, idOf('on Monday'), idOf('a letter'));
  expect(writePenn(moved)).toContain('(NP (DT a) (N letter) (PP (IN on)');
  expect([parse.relations[5], moved.relations[5], moved.heads[5]]).toEqual(['obl', 'nmod', 3]);
  expect(() => withMove(parse, idOf('on Monday'), idOf('She'))).toThrow(/stands next to/);
});

describe('the grammar parser', () => {
  const table5 = readFileSync('public/models/en/table5.rules', 'utf8');
  const parsesOf = (text, rules) => new GrammarParses(english, text, english.rules(rules));

  test('gives the pajamas two trees', () => {
    const { text, rules } = EXAMPLES.find(({ title }) => title.includes('pajamas'));
    const parses = parsesOf(text, rules);
    expect(parses.count).toBe(2);
    expect(writePenn(parses.tree(0))).not.toBe(writePenn(parses.tree(1)));
  });

  test.each([
    ['The man saw the dog with the telescope.', 'Man saw dog.'],
    [
      'This is an example to test sentence compression with MIP model.',
      'This is example to test sentence compression.',
    ],
  ])('under Table 5, crops "%s" as the paper does', async (text, trunk) => {
    const tools = await loadTools(english, { model: 'trunk', rules: table5 });
    expect((await compressJob(jobFor(tools, parsesOf(text, table5).tree()), {})).text).toBe(trunk);
  });

  test('counts the trees of a left-recursive grammar as Catalan did, and can build each', () => {
    const grammar = makeGrammar([
      { parent: 'S', children: ['S', 'S'], line: 1 },
      { parent: 'S', children: ['A'], line: 2 },
    ]);
    const chartOf = (length) =>
      new Chart(
        grammar,
        range(length).map(() => ['A']),
      );
    expect([1, 2, 3, 4, 6, 20].map((length) => chartOf(length).count)).toEqual([1, 1, 2, 5, 42, 1_767_263_190]);
    expect(new Set(range(42).map((index) => JSON.stringify(chartOf(6).tree(index)))).size).toBe(42);
  });

  test('takes a grammar and a lexicon for another language', () => {
    const rules = 'S -> NG V : 1 1\nNG -> ART N : 2 1\nART -> "der"\nN -> "Hund"\nV -> "schläft"';
    expect(writePenn(parsesOf('Der Hund schläft', rules).tree())).toBe(
      '(ROOT (S (NG (ART Der) (N Hund)) (V schläft)))',
    );
  });

  test('says where it stuck, and names a unary cycle', () => {
    expect(parsesOf('Dogs bark loudly', 'S -> N V\nN -> "dogs"\nV -> "bark"').failure).toMatch(
      /word 3, “loudly” \(ADV\)/,
    );
    expect(() => parsesOf('Dogs bark', 'S -> NP V\nNP -> X | N\nX -> NP')).toThrow(
      /Line 3: the rules NP -> X -> NP form a cycle/,
    );
  });
});
