import { InputError } from '../../base/errors.ts';
import type { BudgetOptions } from '../../compress/budget.ts';
import { compressJob, jobFor } from '../../compress/sentence.ts';
import { loadLanguage } from '../../languages/registry.ts';
import { loadModel } from '../../models/model.ts';
import { checkRules } from '../../rules/read.ts';
import type { Parse } from '../../syntax/tree.ts';
import { modelOptionsOf, type Setup } from './tools.ts';

export interface Change {
  sentence: string;
  before: string;
  after: string;
}

let parses = new Map<string, Parse>();

/** The sentences whose output differs between two rule files, and how many could not be compressed at all. */
export async function compareRules(
  setup: Setup,
  code: string,
  sentences: string[],
  texts: [before: string, after: string],
  budget: BudgetOptions,
) {
  const language = await loadLanguage(code);
  const model = await loadModel(language, modelOptionsOf(setup, language));
  const sets = texts.map((text) => checkRules(text, language.ruleContext).set);
  const [known, changes]: [typeof parses, Change[]] = [parses, []];
  let refused = 0;
  parses = new Map();
  for (const sentence of sentences) {
    try {
      const parse = known.get(code + sentence) ?? language.parse(sentence);
      parses.set(code + sentence, parse);
      const outputOf = async (index: number) =>
        (await compressJob(jobFor({ language, model, rules: sets[index] }, parse), budget)).text;
      const [before, after] = [await outputOf(0), await outputOf(1)];
      if (before !== after) changes.push({ sentence, before, after });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused++;
    }
  }
  return { changes, refused };
}
