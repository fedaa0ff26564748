import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import type { LanguageDefinition } from '../languages/definition.ts';
import { OBJECTIVES } from '../models/language-model.ts';
import { LABEL_READINGS, MODEL_NAMES, type ModelOptions } from '../models/model.ts';
import { SMOOTHINGS } from '../ngram/trigram.ts';
import { type Form, FORMS } from '../solvers/program/encode.ts';
import { checkChoice, PROGRAM_SOLVERS, type SearchSettings, searchSettings } from '../solvers/search/options.ts';
import { BUDGET_OPTIONS, type BudgetOptions, checkBudget } from './budget.ts';

export const SOLVERS = ['exact', ...PROGRAM_SOLVERS] as const;
export type Solver = (typeof SOLVERS)[number];

export interface CompressOptions extends BudgetOptions, ModelOptions {
  /** `en`, `zh`, or a pack of your own. Default: recognised from the text. */
  lang?: string | LanguageDefinition;
  /** Words or phrases to keep, and to drop, wherever they stand, in any letter case. They beat rules and guards. */
  keep?: readonly string[];
  drop?: readonly string[];
  /** The text of a rule file. */
  rules?: string;
  /** Default: `exact`. The others solve the same problem as a binary program. */
  solver?: Solver;
  /** How that program is written. Default: `tight`. */
  form?: Form;
  /** The settings of DCA and PDCABB. */
  search?: Partial<SearchSettings>;
  /** Workers to share one PDCABB search among. Default: none, so the search runs in the calling thread. */
  workers?: number;
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal;
}

const CHOICES = {
  model: MODEL_NAMES,
  solver: SOLVERS,
  form: FORMS,
  labels: LABEL_READINGS,
  objective: OBJECTIVES,
  smoothing: SMOOTHINGS,
};

/** The options that are plain data, and so can be given in JSON. */
export const DATA_OPTIONS = [
  ...BUDGET_OPTIONS,
  ...Object.keys(CHOICES),
  'lang',
  'keep',
  'drop',
  'rules',
  'search',
] as (keyof CompressOptions)[];

export function checkWorkers(workers: number | undefined): void {
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1 && workers <= LIMITS.workers)) {
    throw new InputError(`workers is a whole number from 1 to ${LIMITS.workers}, not ${workers}.`);
  }
}

export function checkOptions(options: CompressOptions): void {
  checkBudget(options);
  checkWorkers(options.workers);
  for (const [name, choices] of Object.entries(CHOICES))
    checkChoice(name, options[name as keyof typeof CHOICES], choices);
  for (const name of ['keep', 'drop'] as const) {
    const list: unknown = options[name];
    if (list !== undefined && !(Array.isArray(list) && list.every((item) => typeof item === 'string')))
      throw new InputError(`${name} is a list of strings.`);
  }
  if (options.rules !== undefined && typeof options.rules !== 'string')
    throw new InputError('rules is the text of a rule file.');
  if (options.search) searchSettings(options.search);
}
