import type { CompressOptions, Solver } from '../compress/options.ts';
import type { ModelName } from '../models/model.ts';
import { baselines, type LengthSetting, type Run } from './experiment.ts';

/** One value along an axis of the grid. An empty name is left out of the row's title. */
export interface Variant {
  name: string;
  options: CompressOptions;
}

export interface Grid {
  models: (Variant & { options: { model: ModelName } })[];
  /** These vary only the models that use a trigram model, and `rules` only those that read labels. */
  trigrams: Variant[];
  rules: Variant[];
  solvers: Solver[];
  lengths: LengthSetting[];
  common?: CompressOptions;
}

const PLAIN: Variant[] = [{ name: '', options: {} }];
const orPlain = (applies: boolean, variants: Variant[]) => (applies && variants.length > 0 ? variants : PLAIN);

/** Every combination, then the baselines. */
export function runsOf({ models, trigrams, rules, solvers, lengths, common }: Grid): Run[] {
  const runs: Run[] = [];
  for (const { name, options } of models) {
    for (const trigram of orPlain(options.model === 'hybrid' || options.model === 'probabilistic', trigrams)) {
      for (const rule of orPlain(['learned', 'hybrid', 'trunk'].includes(options.model), rules)) {
        for (const solver of solvers) {
          const detail = [trigram.name, rule.name, solvers.length > 1 || solver !== 'exact' ? solver : '']
            .filter(Boolean)
            .join(', ');
          const system = { ...common, ...options, ...trigram.options, ...rule.options, solver };
          runs.push(...lengths.map((length) => ({ name, detail, length, system })));
        }
      }
    }
  }
  return [...runs, ...baselines(lengths)];
}
