import { counted } from '../base/collections.ts';
import { LIMITS } from '../base/limits.ts';
import { hardwareThreads } from '../base/platform.ts';
import { BUDGET_OPTIONS } from '../compress/budget.ts';
import { type CompressOptions, DATA_OPTIONS } from '../compress/options.ts';
import type { SearchSettings } from '../solvers/search/options.ts';
import { batchesOf } from './batches.ts';
import { pick, searchOf } from './flags.ts';
import { languageOption, readText, sizeOf } from './input.ts';
import type { Task } from './items.ts';
import { endProgress, print, progressBar, report, reportFailure, UsageError } from './output.ts';
import { checkCall, type CommonFlags, readWeights } from './settings.ts';
import { onTeam } from './team.ts';

type Format = 'text' | 'penn' | 'conllu' | 'jsonl' | 'srt' | 'vtt';

interface Flags extends CommonFlags, Omit<CompressOptions, 'lang' | 'weights'>, Partial<SearchSettings> {
  from?: Format;
  to?: Task['to'];
  lines?: boolean;
  json?: boolean;
  whole?: boolean;
  all?: boolean;
  maxTrees: number;
  weights?: string;
  lineChars?: number;
  maxLines?: number;
  cps?: number;
}

const ENDINGS: Record<string, Format> = {
  jsonl: 'jsonl',
  srt: 'srt',
  vtt: 'vtt',
  conllu: 'conllu',
  mrg: 'penn',
  ptb: 'penn',
  penn: 'penn',
};
/** A file of this size is worth starting every thread for at once. */
const LARGE_BYTES = 200_000;

const formatOf = (file: string | undefined, { from, lines }: Flags): Format =>
  from ?? (lines ? undefined : ENDINGS[file?.split('.').pop()?.toLowerCase() ?? '']) ?? 'text';

async function runTask(task: Task, file: string | undefined, flags: Flags): Promise<void> {
  const total = sizeOf(file);
  const progress = progressBar();
  let [count, ending] = [0, '\n'];
  const results = onTeam(
    batchesOf(task, file, flags.encoding),
    { size: task.options.workers ? 1 : (flags.workers ?? hardwareThreads()), isLarge: total > LARGE_BYTES },
    (jobs) => jobs.setTask(task),
    async (jobs, { items, bytes }) => ({
      ...(await jobs.runItems(items)),
      bytes,
      line: items[items.length - 1].line,
      hasText: items.some(({ text }) => text.trim()),
    }),
  );
  for await (const { output, failures, bytes, line, hasText } of results) {
    await print(output);
    failures.forEach(reportFailure);
    ending = output.at(-1) ?? ending;
    count += Number(hasText);
    if (count > 4 && !process.stdout.isTTY) progress('Working', total ? bytes / total : 0, counted(line, 'line'));
  }
  endProgress();
  if (ending !== '\n' && ending !== '\r') await print('\n');
  if (count === 0 && task.from !== 'lines' && task.from !== 'jsonl') reportFailure('There is no text in the input.');
}

async function subtitlesCommand(file: string | undefined, flags: Flags, options: CompressOptions): Promise<void> {
  const stray = BUDGET_OPTIONS.find((name) => name !== 'maxChars' && flags[name] !== undefined);
  if (stray || flags.to || flags.whole)
    throw new UsageError('The limits on subtitles are --line-chars, --max-lines and --cps.');
  const { compressSubtitles } = await import('../subtitles/fit.ts');
  const progress = progressBar();
  const { text, cues } = await compressSubtitles(await readText(file, flags.encoding, 4 * LIMITS.documentChars), {
    ...pick(options, ['model', 'weights', 'keep', 'drop', 'rules']),
    lang: languageOption(flags.lang),
    lineChars: flags.lineChars ?? flags.maxChars,
    maxLines: flags.maxLines,
    charsPerSecond: flags.cps,
    onProgress: (done) => done > 0 && progress('Fitting', done),
  });
  endProgress();
  await print(flags.json ? cues.map((cue) => `${JSON.stringify(cue)}\n`).join('') : text);
  for (const { number, line, message } of cues)
    if (message) reportFailure(`Cue ${number} (line ${line}) is left as it was. ${message}`);
  if (process.stderr.isTTY)
    report(`${cues.filter(({ before, after }) => before !== after).length} of ${counted(cues.length, 'cue')} changed.`);
}

export async function compressCommand(file: string | undefined, flags: Flags): Promise<void> {
  const from = formatOf(file, flags);
  const own = { ...pick(flags, DATA_OPTIONS as (keyof Flags)[]), search: searchOf(flags) } as Task['options'];
  const rules = await checkCall(flags, own);
  // With PDCABB the workers share each search; otherwise they share the sentences.
  const workers = flags.solver === 'pdcabb' && (flags.workers ?? 1) > 1 ? flags.workers : undefined;
  const options = {
    ...own,
    rules,
    workers,
    parser: flags.parser,
    weights: await readWeights(flags.weights, flags.model),
  };
  if (from === 'srt' || from === 'vtt') return subtitlesCommand(file, flags, options);
  if (flags.whole && (flags.lines || from !== 'text' || flags.to))
    throw new UsageError('--whole is for running text: it goes with none of --lines, --from and --to.');
  if (flags.to && (flags.json || from === 'jsonl'))
    throw new UsageError('--to goes with neither --json nor --from jsonl.');
  const task = {
    command: 'compress',
    from: from === 'text' && flags.lines ? 'lines' : from,
    to: flags.to,
    json: !!flags.json,
    whole: !!flags.whole,
    trees: 1,
    options,
  } as const;
  return runTask(task, file, flags);
}

export async function parseCommand(file: string | undefined, flags: Flags): Promise<void> {
  const format = formatOf(file, flags);
  const from = format === 'penn' || format === 'conllu' ? format : flags.lines ? 'lines' : 'text';
  const options = { lang: flags.lang, parser: flags.parser, rules: await checkCall(flags) };
  return runTask(
    { command: 'parse', from, to: flags.to, json: false, whole: false, trees: flags.all ? flags.maxTrees : 1, options },
    file,
    flags,
  );
}
