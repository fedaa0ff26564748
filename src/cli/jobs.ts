import type { Run } from '../evaluate/experiment.ts';
import type { Pair } from '../evaluate/pair.ts';
import { loadLanguage } from '../languages/registry.ts';
import { languageOption } from './input.ts';
import { type Item, runItems, type Task } from './items.ts';

let task: Task;
let experiment: { lang: string; runs: Run[]; mu: number };

/** What a thread can be asked to do. The settings come once, since they can hold a whole model. */
export const JOBS = {
  async setTask(own: Task) {
    task = own;
  },
  runItems: (items: Item[]) => runItems(task, items),

  async setExperiment(own: typeof experiment) {
    experiment = own;
  },
  async scorePairs(pairs: Pair[], outputs?: string[]) {
    const { scorePairs } = await import('../evaluate/experiment.ts');
    return scorePairs(
      await loadLanguage(languageOption(experiment.lang) as string),
      pairs,
      experiment.runs,
      experiment.mu,
      outputs,
    );
  },
};

export type Jobs = typeof JOBS;
