import { readFileSync } from 'node:fs';
import { compressJob, jobFor, loadTools } from '../lib/compress/sentence.js';
import { TREE_OUTPUTS, writeTree } from '../lib/formats/tree-files.js';
import { loadLanguage } from '../lib/languages/registry.js';
import { GrammarParses, readTrees } from '../lib/languages/trees.js';
import { dataText, figure, pairsOf, percent, SPLIT, table, timed } from './lib.js';

async function roundTrips(tools, name, format) {
  const entries = readTrees(dataText(`en/treebanks/${name}.gz`), format);
  let done = 0;
  for (const { value, error } of entries) {
    try {
      if (error) throw new Error(error);
      const job = jobFor(tools, value.parseWith(tools.language));
      const { tokens } = await compressJob(job, {});
      const { parse, labels } = job.analysis;
      const tree = { parse, labels: labels.map(({ label }) => label), kept: tokens.map(({ kept }) => kept) };
      done += TREE_OUTPUTS.every((output) => writeTree(tree, output).length > 0);
    } catch (failure) {
      console.error(`${name}: ${failure.message}`);
    }
  }
  return { Treebank: name, Trees: entries.length, 'Imported, compressed and exported': done };
}

export default async function run() {
  const english = await loadLanguage('en');
  const tools = await loadTools(english, {});
  table('Imported trees', [
    await roundTrips(tools, `masc.${SPLIT}.mrg`, 'penn'),
    await roundTrips(tools, `ewt.${SPLIT}.conllu`, 'conllu'),
  ]);

  const table5 = english.rules(readFileSync(english.definition.presets['Table 5 as printed'], 'utf8'));
  const written = pairsOf(`en/pairs/written.${SPLIT}`);
  const parsed = written.filter(({ text }) => new GrammarParses(english, text, table5).count > 0).length;
  const anyTree = english.rules('standalone\nS -> S S | S S S | N\nN -> "x"');
  const { value: count, ms } = await timed(() => {
    const parses = new GrammarParses(english, 'x '.repeat(40), anyTree);
    return parses.tree(0) && parses.count;
  });
  table('The grammar parser', [
    {
      [`Share of written.${SPLIT} that Table 5 parses`]: percent(parsed, written.length),
      '40 tokens under a grammar that allows anything': `${count.toPrecision(2)} trees in ${figure(ms)} ms`,
    },
  ]);
}
