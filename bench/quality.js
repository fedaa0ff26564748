import { writeFileSync } from 'node:fs';
import { mean } from '../lib/base/collections.js';
import { bleu } from '../lib/evaluate/metrics.js';
import { dataText, evaluate, pairsOf, PYTHON, python, scratch, SPLIT, table } from './lib.js';

const NLTK_BLEU = `import json, sys
from nltk.translate.bleu_score import sentence_bleu
print(json.dumps([sentence_bleu([reference], output) for output, reference in json.load(sys.stdin)]))`;

/** The metrics, against published figures and an established implementation. */
function metrics() {
  const pairs = pairsOf('en/pairs/google.test');
  const peers = dataText('en/pairs/google.test.peers.jsonl.gz').trim().split('\n');
  const kept = (mask, index) => pairs[index].tokens.filter((_, token) => mask[token]);
  const outputs = peers.map((line, index) => kept(JSON.parse(line).keep.slahan_w_syn, index));
  writeFileSync(scratch('slahan.txt'), outputs.map((tokens) => `${tokens.join(' ')}\n`).join(''));
  const [slahan, keepAll] = evaluate('en/pairs/google.test', '--outputs', scratch('slahan.txt'));
  const cases = outputs.map((output, index) => [output, kept(pairs[index].keep[0], index)]);
  const ours = cases.map(([output, reference]) => bleu(output, [reference]));
  table('Metrics on google.test', [
    {
      'Keep-all F1': keepAll.f1.toFixed(1),
      'SLAHAN F1': slahan.f1.toFixed(1),
      'Its BLEU': mean(ours).toFixed(4),
      ...(PYTHON && {
        'Largest difference from NLTK': Math.max(
          ...python(NLTK_BLEU, cases).map((theirs, index) => Math.abs(theirs - ours[index])),
        ).toExponential(0),
      }),
    },
  ]);
}

export default function run() {
  const corpora = [`en/pairs/google.${SPLIT}`, `en/pairs/written.${SPLIT}`, `zh/pairs/headlines.${SPLIT}`];
  if (SPLIT === 'test') corpora.push('zh/pairs/zhao.test');
  const rows = corpora.flatMap((corpus) => {
    const all = evaluate(corpus, '--model', 'learned,subtree,mcdonald,hybrid', '--rate', 'free,gold');
    return [...new Set(all.map(({ name }) => name))].map((name) => {
      const [free, gold] = [(length) => length !== 'gold', (length) => length === 'gold'].map((test) =>
        all.find((row) => row.name === name && test(row.length)),
      );
      return {
        Corpus: corpus.split('/').pop(),
        Model: name,
        'F1, free': free?.f1.toFixed(1) ?? '',
        'Rate, free': free?.rate.toFixed(2) ?? '',
        'F1, gold length': gold?.f1.toFixed(1) ?? '',
        'BLEU, gold length': gold?.bleu.toFixed(3) ?? '',
      };
    });
  });
  table('Compression', rows);
  metrics();
}
