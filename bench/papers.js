import { writeFileSync } from 'node:fs';
import {
  corpusPath,
  evaluate,
  figure,
  pairsOf,
  PYTHON,
  python,
  scratch,
  secateur,
  SPLIT,
  table,
  timed,
} from './lib.js';

const TREEBANK = `import json
from nltk.corpus import treebank
print(json.dumps([' '.join(word for word, tag in words if tag != '-NONE-') for words in treebank.tagged_sents()]))`;

function trigram(name, lines) {
  writeFileSync(scratch('text.txt'), lines.join('\n'));
  secateur(['train', 'ngram', scratch('text.txt'), '--lang', 'en', '-o', scratch(`${name}.bin`)]);
  return ['--trigram', scratch(`${name}.bin`)];
}

function table3() {
  const texts = ['written.train', 'google.train-cased'].flatMap((name) => pairsOf(`en/pairs/${name}`));
  const trigrams = [
    ...(PYTHON ? trigram('Treebank', python(TREEBANK)) : []),
    ...trigram(
      'Clarke+Google',
      texts.map(({ text }) => text),
    ),
  ];
  const rows = [
    ['probabilistic', 'nested'],
    ['hybrid', 'paper'],
    ['hybrid', 'nested'],
  ].flatMap(([model, labels]) =>
    evaluate(
      `en/pairs/written.${SPLIT}`,
      '--model',
      model,
      '--labels',
      labels,
      '--solver',
      'highs,pdcabb',
      '--rate',
      '0.5,0.7,0.9',
      ...trigrams,
    ).map((row) => ({
      ...row,
      system: [row.name, row.name === 'hybrid' && `${labels} labels`, row.detail].filter(Boolean).join(', '),
    })),
  );
  const cell = (system, length) => {
    const { f1, rate, milliseconds } = rows.find(
      (row) => row.system === system && (row.length === length || row.name === 'keep-all'),
    );
    return [length, `${f1.toFixed(1)} (${rate.toFixed(2)}${milliseconds ? `, ${Math.round(milliseconds)} ms` : ''})`];
  };
  table(
    'Niu et al., Table 3: F1 (rate achieved, time for a sentence)',
    [...new Set(rows.map(({ system }) => system))].map((system) => ({
      System: system,
      ...Object.fromEntries(['50%', '70%', '90%'].map((length) => cell(system, length))),
    })),
  );
}

async function table1() {
  const rows = [];
  for (const model of ['mcdonald', 'subtree']) {
    for (const loss of ['word', 'bigram']) {
      const file = scratch('weights.bin');
      const { ms } = await timed(() =>
        secateur([
          'train',
          'subtree',
          corpusPath('zh/pairs/headlines.train'),
          '--pairs',
          '2400',
          '--features',
          model,
          '--loss',
          loss,
          '-o',
          file,
        ]),
      );
      const solver = model === 'subtree' ? 'exact,highs' : 'exact';
      for (const row of evaluate(
        `zh/pairs/headlines.${SPLIT}`,
        '--model',
        model,
        '--weights',
        file,
        '--solver',
        solver,
      ).slice(0, -2)) {
        rows.push({
          Model: model,
          Decoder: row.detail === 'highs' ? 'ILP' : 'dynamic program',
          Loss: loss,
          Rate: row.rate.toFixed(3),
          BLEU: row.bleu.toFixed(3),
          'Word BLEU': row.wordBleu.toFixed(3),
          'ms for a sentence': figure(row.milliseconds),
          'Training, s': Math.round(ms / 1000),
        });
      }
    }
  }
  table('Wang et al., Table 1', rows);
}

export default async function run() {
  table3();
  await table1();
}
