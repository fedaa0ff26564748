import { range } from '../../base/collections.ts';
import { InputError, LineError, messageOf } from '../../base/errors.ts';
import { boundsOf, type BudgetOptions } from '../../compress/budget.ts';
import { sentencesOf } from '../../compress/document.ts';
import { explainToken } from '../../compress/explain.ts';
import type { Job } from '../../compress/job.ts';
import { CONTRADICTION, nearestPossible } from '../../compress/obstacles.ts';
import { languageForParsing } from '../../compress/parse.ts';
import { planBudget } from '../../compress/plan.ts';
import { unchanged } from '../../compress/result.ts';
import { hasDeletions, jobFor, type Tools } from '../../compress/sentence.ts';
import { restoreTree } from '../../formats/stored-tree.ts';
import { type Language, LoadError } from '../../languages/language.ts';
import { loadLanguage } from '../../languages/registry.ts';
import { GrammarParses, readTrees, treeFormatOf } from '../../languages/trees.ts';
import { labelParse } from '../../models/analysis.ts';
import { loadModel } from '../../models/model.ts';
import type { RuleSet } from '../../rules/rule.ts';
import { Optima } from '../../solvers/exact.ts';
import { forEachPair, pairIndex, type Solution, START, tripleIndex } from '../../solvers/problem.ts';
import { encode, type Form } from '../../solvers/program/encode.ts';
import type { Program } from '../../solvers/program/program.ts';
import type { Parse } from '../../syntax/tree.ts';
import type { Unit } from '../../text/length.ts';
import type { Token } from '../../text/token.ts';
import { editsOf } from '../state/marks.ts';
import { modelOptionsOf, rulesInForce } from './tools.ts';
import type { CurvePoint, LanguageInfo, Optimized, View, ViewRequest } from './view.ts';

function infoOf({ definition, spaced, analyser, defaultRulesText }: Language): LanguageInfo {
  const { code, name, phrases, presets } = definition;
  return {
    code,
    name,
    spaced,
    categories: phrases.categories,
    tags: analyser.model.parser.tags.map((tag) => ({ ...tag, category: phrases.wordCategory(tag, '') })),
    relations: analyser.model.parser.relations.toSorted(),
    defaultRules: defaultRulesText,
    presets: Object.fromEntries(Object.entries(presets).map(([title, url]) => [title, url.href])),
  };
}

function scoresInPlace(job: Job): number[] {
  const { token, pair, triple } = job.scores();
  const scores = [...token];
  let earlier = START;
  forEachPair(
    job.size,
    range(job.size).filter((own) => !job.analysis.joiner.isAutomatic(own)),
    (a, b) => {
      if (triple && b < job.size)
        scores[b] += (pair?.[pairIndex(job.size, a, b)] ?? 0) + (a === START ? 0 : triple[tripleIndex(earlier, a, b)]);
      earlier = a;
    },
  );
  return scores;
}

function optimize(job: Job, unit: Unit): Optimized {
  const { parse, layout } = job.analysis;
  const pointsOf = (optima: Optima) =>
    optima.lengths().map((length): CurvePoint => ({ length, ...(optima.best(length, length) as Solution) }));
  const curve = pointsOf(job.curve(unit));
  if (curve.length === 0) throw new InputError(CONTRADICTION);
  const { problem, optima } = planBudget(job, {}, true);
  const [first] = problem.budgets;
  const own = (optima ?? new Optima(problem)).best(first?.min, first?.max) as Solution;
  return {
    layout,
    unit,
    whole: unchanged(parse.text.trim(), parse.tokens).lengths,
    scores: scoresInPlace(job),
    curve,
    fillCurve: job.model.fills ? pointsOf(job.curve(unit, true)) : undefined,
    own: { ...own, room: typeof job.model.ownRate === 'number' ? first.max : Infinity },
    hasDeletions: hasDeletions(job),
  };
}

let lastParse: { language: Language; parse: Parse } | undefined;

function treeOf(
  request: ViewRequest,
  language: Language,
  text: string,
  rules: RuleSet,
  view: View,
): { parse: Parse; byHand: boolean } {
  const stored = request.trees.find((tree) => tree.text === text && (tree.byHand || request.parser === 'statistical'));
  if (request.parser === 'grammar') {
    try {
      const parses = new GrammarParses(language, text, rules);
      view.grammar = { count: parses.count, text: parses.grammarText, failure: parses.failure };
      if (!stored && !parses.failure)
        return { parse: parses.tree(Math.min(request.treeIndex, parses.count - 1)), byHand: false };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      view.grammar = { count: 0, text: '', failure: error.message };
      if (error instanceof LineError)
        view.ruleProblems = [...view.ruleProblems, { line: error.line, reason: error.reason }];
    }
  }
  if (stored) return { parse: restoreTree(stored), byHand: stored.byHand };
  if (lastParse?.parse.text !== text || lastParse.language !== language)
    lastParse = { language, parse: language.parse(text) };
  return { parse: lastParse.parse, byHand: false };
}

/** Fills in the view step by step, so that what was reached before a failure is still shown. */
async function analyse(request: ViewRequest, view: View): Promise<{ tools: Tools; job: Job }> {
  const language = await languageForParsing(request.text, {
    ...request,
    lang: request.lang === 'auto' ? undefined : request.lang,
    rules: request.rules.en,
  });
  const loading = loadModel(language, modelOptionsOf(request, language));
  // The tree is shown even if the model cannot be had.
  const reading = loading.then(
    (model) => model.reading,
    () => undefined,
  );
  view.language = infoOf(language);
  const { rules, problems } = rulesInForce(language, request.rules);
  view.ruleProblems = problems;
  // An imported tree is one sentence, whatever stops it holds.
  const isOneTree = request.trees.some((tree) => tree.text === request.text);
  view.sentences = isOneTree ? [{ start: 0, end: request.text.length }] : sentencesOf(request.text, { language });
  const { start: offset, end } = view.sentences[Math.min(request.sentence, view.sentences.length - 1)] ?? {
    start: 0,
    end: 0,
  };
  const { parse, byHand } = treeOf(request, language, request.text.slice(offset, end), rules, view);
  const edits = editsOf(request.marks, { parse, offset });
  const { judge, labels: obeyed } = (await reading) ?? {};
  const labels = labelParse(language, parse, rules, edits, judge).labels.map(({ label, byUser, ruleLabel, rule }) => ({
    label,
    ruleLabel,
    byUser,
    rule: rule && {
      line: rule.line,
      text: rule.text,
      inherited: rule.inherited,
      guard: rule.kind === 'guard' ? rule.name : undefined,
    },
  }));
  view.tree = { parse, offset, byHand, labels, edits, readsLabels: obeyed !== 'none' };
  const tools = { language, rules, model: await loading };
  return { tools, job: jobFor(tools, parse, {}, edits) };
}

let current: { key: number; tools: Tools; job: Job } | undefined;

/** Follow-up questions name the view that they are about. They bring its request too, in case this worker is a replacement. */
export interface Asked {
  key: number;
  request: ViewRequest;
}

async function jobOf({ key, request }: Asked) {
  if (current?.key !== key) current = { key, ...(await analyse(request, { sentences: [], ruleProblems: [] })) };
  return current;
}

export interface Prepared {
  program?: Program;
  /** Why there is no program. */
  message?: string;
  isInfeasible?: boolean;
}

const ALTERNATIVES = 8;

export const workbench = {
  async view({ key, request }: Asked): Promise<View> {
    const view: View = { sentences: [], ruleProblems: [] };
    try {
      const { tools, job } = await analyse(request, view);
      current = { key, tools, job };
      view.optimized = optimize(job, request.unit);
    } catch (error) {
      view.problem = { message: messageOf(error), canRetry: error instanceof LoadError };
    }
    return view;
  },

  async prepare(
    asked: Asked,
    budget: BudgetOptions,
    form: Form,
    isPossible: boolean,
    named = false,
  ): Promise<Prepared> {
    const { job } = await jobOf(asked);
    try {
      if (!isPossible) return { message: nearestPossible(job, boundsOf(budget)).message, isInfeasible: true };
      return {
        program: encode(
          planBudget(job, budget, false).problem,
          form,
          named ? job.analysis.parse.tokens.map(({ text }) => text) : undefined,
        ),
      };
    } catch (error) {
      if (error instanceof InputError) return { message: error.message };
      throw error;
    }
  },

  async alternatives(asked: Asked, budget: BudgetOptions): Promise<Solution[]> {
    const { job } = await jobOf(asked);
    return new Optima(planBudget(job, budget, false).problem).ranked(ALTERNATIVES);
  },

  async explain(asked: Asked, budget: BudgetOptions, token: number) {
    const { tools, job } = await jobOf(asked);
    return explainToken(tools, job, budget, token);
  },

  /** Parses again with the user's own tokens or tags. */
  async reparse(lang: string, text: string, tokens: Token[], tags?: Parse['tags']): Promise<Parse> {
    return (await loadLanguage(lang)).parse(text, tokens, tags);
  },

  async importTree(
    source: string,
    index: number,
    lang: string,
  ): Promise<{ parse?: Parse; count: number; error?: string }> {
    const entries = readTrees(source, treeFormatOf(source));
    const entry = entries[index];
    const count = entries.length;
    if (!entry?.value)
      return { count, error: entry?.error ?? 'There is no tree here. Paste Penn brackets or CoNLL-U.' };
    try {
      return { count, parse: entry.value.parseWith(await languageForParsing(entry.value.words, { lang })) };
    } catch (error) {
      return { count, error: `Line ${entry.line}: ${messageOf(error)}` };
    }
  },
};
