import type { CompressOptions } from '../../compress/options.ts';
import type { Workspace } from '../../formats/workspace.ts';
import type { Language } from '../../languages/language.ts';
import { checkRules } from '../../rules/read.ts';
import type { RuleSet } from '../../rules/rule.ts';
import type { OwnModel } from '../state/own-models.ts';

/** What every request to a worker says of how to compress. */
export interface Setup extends Pick<Workspace, 'lang' | 'model' | 'labels' | 'objective' | 'smoothing' | 'rules'> {
  own?: Pick<OwnModel, 'id' | 'lang' | 'bytes'>;
}

const ownWeights = new Map<string, Uint8Array<ArrayBuffer>>();

/** Each message brings a fresh copy of a model's bytes; keeping the first lets it be unpacked only once. */
export function modelOptionsOf(
  { model, labels, objective, smoothing, own }: Setup,
  language: Language,
): CompressOptions {
  if (own && !ownWeights.has(own.id)) ownWeights.set(own.id, own.bytes);
  return {
    model,
    labels,
    objective,
    smoothing,
    weights: own?.lang === language.definition.code ? ownWeights.get(own.id) : undefined,
  };
}

export interface RuleProblem {
  line: number;
  reason: string;
}

const checked = new Map<Language, { text: string; good: RuleSet; goodText?: string; problems: RuleProblem[] }>();

/** While a rule file has errors, the last version without any stays in force. */
export function rulesInForce(
  language: Language,
  texts: Setup['rules'],
): { rules: RuleSet; goodText?: string; problems: RuleProblem[] } {
  const text = texts[language.definition.code] ?? language.defaultRulesText;
  let last = checked.get(language);
  if (last?.text !== text) {
    const fallback = { text, good: last?.good ?? language.rules(), goodText: last?.goodText };
    try {
      const { set, errors } =
        text === language.defaultRulesText
          ? { set: language.rules(), errors: [] }
          : checkRules(text, language.ruleContext);
      const problems = errors.map(({ line, reason }) => ({ line, reason }));
      // After a reload there is no earlier version, and the lines that are sound are the nearest thing to it.
      last =
        errors.length === 0
          ? { text, good: set, goodText: text, problems }
          : { ...fallback, ...(!last && { good: set }), problems };
    } catch (error) {
      last = { ...fallback, problems: [{ line: 1, reason: (error as Error).message }] };
    }
    checked.set(language, last);
  }
  return { rules: last.good, goodText: last.goodText, problems: last.problems };
}
