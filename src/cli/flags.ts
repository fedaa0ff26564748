import { type Command, InvalidArgumentError, Option } from 'commander';
import { LIMITS } from '../base/limits.ts';
import { OBJECTIVES } from '../models/language-model.ts';
import { LABEL_READINGS } from '../models/model.ts';
import { SMOOTHINGS } from '../ngram/trigram.ts';
import { BRANCHINGS, PENALTIES, SEARCH_DEFAULTS, type SearchSettings, SELECTIONS } from '../solvers/search/options.ts';

export function number(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (!text.trim() || Number.isNaN(value)) throw new InvalidArgumentError('Give a number.');
  return value;
}

export const within =
  (least: number, most = Infinity, whole = true) =>
  (text: string): number => {
    const value = number(text);
    if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(
      `Give a ${whole ? 'whole ' : ''}number ${most < Infinity ? `from ${least} to ${most}` : `of at least ${least}`}.`,
    );
  };

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices);

export const commaList =
  <T>(read: (item: string) => T) =>
  (text: string): T[] =>
    text.split(',').map((item) => read(item.trim()));

export const oneOf =
  <T extends string>(choices: readonly T[]) =>
  (text: string): T => {
    if (choices.includes(text as T)) return text as T;
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
  };

export const withInput = (command: Command): Command =>
  command
    .option('--lang <code>', 'en, zh, or the folder of your own pack (default: recognised from the text)')
    .option('--encoding <name>', 'the encoding of the input (default: utf-8)');

export const withWorkers = (command: Command): Command =>
  command.option('--workers <n>', 'threads to use (default: all, once the work is large)', within(1, LIMITS.workers));

export const withModelSettings = (command: Command): Command =>
  command
    .option('--rules <file>', 'a rule file')
    .addOption(choice('--labels <reading>', 'how a 1 under a 2 is read (default: nested)', LABEL_READINGS))
    .addOption(choice('--objective <sum>', 'for the trigram models (default: log)', OBJECTIVES))
    .addOption(choice('--smoothing <name>', 'for the trigram models (default: kneser-ney)', SMOOTHINGS))
    .addOption(choice('--form <form>', 'how the binary program is written (default: tight)', ['tight', 'paper']));

export const withColumns = (command: Command): Command =>
  command
    .option('--text-column <name>', 'the column or field of the sentence, by name or number')
    .option('--reference-column <name>', 'that of a compression; repeat it for several', repeated);

export const withSearch = (command: Command): Command =>
  command
    .optionsGroup('DCA and PDCABB:')
    .addOption(choice('--penalty <p>', 'the penalty function (default: p2)', PENALTIES))
    .option('--t <weight>', 'the first weight of the penalty (default: a twentieth of the mean cost)', number)
    .option('--growth <factor>', 'what t is multiplied by at each step; 1 keeps it fixed (default: 1.5)', number)
    .option('--epsilon1 <distance>', 'DCA stops when its point moves less', number)
    .option('--epsilon2 <change>', 'DCA stops when its objective changes less', number)
    .option('--epsilon3 <gap>', 'DCA restarts at a node whose gap is larger', number)
    .option('--epsilon4 <gap>', 'a node whose gap is no larger is closed', number)
    .option('--starts <n>', 'DCA runs at the root (default: 1)', within(1))
    .option('--no-repair', 'let DCA stop at a fractional point')
    .option('--no-dca', 'plain branch-and-bound')
    .addOption(choice('--selection <rule>', 'which node comes next (default: best-bound)', SELECTIONS))
    .addOption(choice('--branching <rule>', 'which variable to branch on (default: pseudocost)', BRANCHINGS))
    .option('--share-after <nodes>', 'nodes that one worker solves before the others join in', within(0))
    .option('--time-limit <seconds>', 'stop then, with the best solution so far', number)
    .option('--node-limit <n>', 'stop then, with the best solution so far', within(1))
    .option('--seed <n>', 'for the random starts (default: 1)', within(0));

export const pick = <T extends object, K extends keyof T>(from: T, names: readonly K[]): Pick<T, K> =>
  Object.fromEntries(names.flatMap((name) => (from[name] === undefined ? [] : [[name, from[name]]]))) as Pick<T, K>;

export const searchOf = (flags: Partial<SearchSettings>): Partial<SearchSettings> =>
  pick(flags, Object.keys(SEARCH_DEFAULTS) as (keyof SearchSettings)[]);
