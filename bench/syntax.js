import { readConllu } from '../lib/formats/conllu.js';
import { valuesOf } from '../lib/formats/lines.js';
import { readPenn } from '../lib/formats/penn.js';
import { loadLanguage } from '../lib/languages/registry.js';
import { textOfPenn } from '../lib/languages/trees.js';
import { baseRelation } from '../lib/syntax/sentence.js';
import { dataText, percent, SPLIT, table } from './lib.js';

const keyOf = (token) => (token ? `${token.start}-${token.end}` : 'root');

/** F1 over words matched by their offsets, as in the CoNLL 2018 shared task: punctuation counts, and relation subtypes do not. */
function scoreTreebank(language, path, fromRawText) {
  const right = { Tokens: 0, XPOS: 0, UAS: 0, LAS: 0 };
  let words = 0;
  for (const gold of valuesOf(readConllu(dataText(path)))) {
    const ours = language.dependencies(gold.text, fromRawText ? language.tokenize(gold.text) : gold.tokens);
    const places = new Map(ours.tokens.map((token, index) => [keyOf(token), index]));
    words += (gold.tokens.length + ours.tokens.length) / 2;
    gold.tokens.forEach((token, index) => {
      const own = places.get(keyOf(token));
      if (own === undefined) return;
      const isAttached = keyOf(ours.tokens[ours.heads[own]]) === keyOf(gold.tokens[gold.heads[index]]);
      right.Tokens++;
      right.XPOS += ours.tags[own].xpos === gold.tags[index].xpos;
      right.UAS += isAttached;
      right.LAS += isAttached && baseRelation(ours.relations[own]) === baseRelation(gold.relations[index]);
    });
  }
  const figures = Object.entries(right).map(([name, count]) => [name, ((100 * count) / words).toFixed(2)]);
  return {
    Treebank: path.match(/(\w+\.\w+)\.conllu/)[1],
    Input: fromRawText ? 'raw text' : 'gold tokens',
    ...Object.fromEntries(figures),
  };
}

const bracketsOf = (node) => [node, ...node.children.flatMap(bracketsOf)];

/** Punctuation at the edges of a phrase is left out, as EVALB does. */
function crossings(english) {
  let [phrases, crossing, sentences, clean] = [0, 0, 0, 0];
  for (const tree of valuesOf(readPenn(dataText(`en/treebanks/masc.${SPLIT}.mrg.gz`)))) {
    if (tree.words.length > 250) continue;
    const { text, tokens } = textOfPenn(tree, true);
    const before = [0];
    for (const word of tree.words) before.push(before.at(-1) + /[\p{L}\p{N}$%]/u.test(word));
    const spansOf = (nodes) =>
      [
        ...new Map(
          nodes.map(({ start, end }) => [`${before[start]} ${before[end]}`, [before[start], before[end]]]),
        ).values(),
      ].filter(([a, b]) => b - a > 1);
    const [gold, ours] = [spansOf(bracketsOf(tree.root)), spansOf(english.parse(text, tokens).nodes)];
    const crossed = ours.filter(([a, b]) =>
      gold.some(([c, d]) => (a < c && c < b && b < d) || (c < a && a < d && d < b)),
    ).length;
    [phrases, crossing, sentences, clean] = [
      phrases + ours.length,
      crossing + crossed,
      sentences + 1,
      clean + (crossed === 0),
    ];
  }
  return {
    Phrases: phrases,
    'Crossing a bracket': percent(crossing, phrases),
    'Sentences with none': percent(clean, sentences),
  };
}

export default async function run() {
  const [english, chinese] = await Promise.all([loadLanguage('en'), loadLanguage('zh')]);
  const sets = [
    [english, 'en/treebanks/ewt'],
    [english, 'en/treebanks/gum'],
    [chinese, 'zh/treebanks/gsdsimp'],
  ];
  table(
    'Tagging and parsing',
    sets.flatMap(([language, path]) =>
      [false, true].map((raw) => scoreTreebank(language, `${path}.${SPLIT}.conllu.gz`, raw)),
    ),
  );
  table(`Derived phrases against masc.${SPLIT}`, [crossings(english)]);
}
