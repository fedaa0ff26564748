import { LIMITS } from '../../base/limits.ts';
import type { OnDownload } from '../../base/platform.ts';
import { type Run, scorePairs } from '../../evaluate/experiment.ts';
import type { Pair } from '../../evaluate/pair.ts';
import { readFileText } from '../../formats/decode.ts';
import { writeModel } from '../../formats/model-file.ts';
import { type ProgramFormat, readProgram, writeProgram } from '../../formats/program/index.ts';
import { languageFor } from '../../languages/detect.ts';
import { watchDownloads } from '../../languages/language.ts';
import { loadLanguage } from '../../languages/registry.ts';
import { loadModel } from '../../models/model.ts';
import { EXAMPLE_PROGRAMS, type ExampleProgram } from '../../solvers/program/examples.ts';
import type { Program } from '../../solvers/program/program.ts';
import type { Progress } from '../../train/progress.ts';
import type { SubtreeOptions } from '../../train/subtree.ts';
import { serve } from '../../workers/threads.ts';
import { corpus } from './corpus.ts';
import { shortenDocument } from './documents.ts';
import { compareRules } from './effect.ts';
import { workbench } from './workbench.ts';

let experiment: { lang: string; runs: Run[] };

/** Every worker of the page, but the solvers, runs this one script and is asked for a part of it. */
const engine = {
  ...workbench,
  ...corpus,
  compareRules,
  shortenDocument,
  watchDownloads: (listener: OnDownload) => watchDownloads(listener),

  async warmUp(lang: string): Promise<void> {
    await loadModel(await loadLanguage(lang));
  },

  setExperiment: (own: typeof experiment) => void (experiment = own),
  scorePairs: async (pairs: Pair[]) => scorePairs(await loadLanguage(experiment.lang), pairs, experiment.runs),

  openProgram: async (file: File) => readProgram(await readFileText(file, undefined, LIMITS.programBytes)),
  exampleProgram: (name: ExampleProgram) => EXAMPLE_PROGRAMS[name].make(),
  writeProgram: (program: Program, format: ProgramFormat) => writeProgram(program, format),

  async trainTrigram(files: File[], encoding: string, lang: string, progress: Progress) {
    const [{ trainTrigram }, { sentencesOfText }] = await Promise.all([
      import('../../train/trigram.ts'),
      import('../../train/text.ts'),
    ]);
    const text = (await Promise.all(files.map((file) => readFileText(file, encoding)))).join('\n');
    const language = await languageFor(text, lang);
    const model = trainTrigram(
      sentencesOfText(language, text, (done) => progress('Counting words', 0.6 * done)),
      undefined,
      progress,
    );
    const notes = [
      `It knows ${(model.unigrams.length - 3).toLocaleString('en')} words and ${model.trigrams.words.length.toLocaleString('en')} trigrams.`,
    ];
    return { bytes: await writeModel('trigram', model), lang: language.definition.code, notes };
  },

  async trainSubtree(pairs: Pair[], lang: string, options: Partial<SubtreeOptions>, progress: Progress) {
    const { trainSubtree, SUBTREE_DEFAULTS } = await import('../../train/subtree.ts');
    const { model, notes } = trainSubtree(
      await loadLanguage(lang),
      pairs,
      { ...SUBTREE_DEFAULTS, ...options },
      progress,
    );
    return { bytes: await writeModel('subtree', model), lang, notes };
  },
};

export type Engine = typeof engine;

serve(engine);
