import { InputError } from '../base/errors.ts';
import { compressSpans, orRefused, sentencesOf } from '../compress/document.ts';
import { type CompressOptions, DATA_OPTIONS } from '../compress/options.ts';
import { languageForParsing, type ParseOptions, parseWith, withLabels } from '../compress/parse.ts';
import { planBudget } from '../compress/plan.ts';
import { type Compression, refused } from '../compress/result.ts';
import { compressJob, jobFor, loadTools } from '../compress/sentence.ts';
import { compress, flatten } from '../compress/text.ts';
import type { TreeOutput } from '../formats/tree-files.ts';
import type { Language } from '../languages/language.ts';
import { GrammarParses, type ImportedTree, readTrees, type TreeFormat } from '../languages/trees.ts';
import { encode } from '../solvers/program/encode.ts';
import type { Parse } from '../syntax/tree.ts';
import { pick } from './flags.ts';
import { languageOption } from './input.ts';

/** What to do with each piece of the input. Plain data, so that it can go to a worker. */
export interface Task {
  command: 'compress' | 'parse';
  from: 'lines' | 'text' | 'jsonl' | TreeFormat;
  to?: TreeOutput | 'lp' | 'mps';
  json: boolean;
  whole: boolean;
  /** The most trees to print for a sentence. */
  trees: number;
  options: Omit<CompressOptions, 'lang' | 'signal'> & Pick<ParseOptions, 'parser'> & { lang?: string };
}

/** A piece of the input that can be dealt with alone: a line, a paragraph or a tree. */
export interface Item {
  text: string;
  line: number;
  /** Where it starts in the input, in UTF-16 code units. */
  offset: number;
}

export interface Printed {
  output: string;
  failures: string[];
}

class ItemRun {
  output = '';
  readonly failures: string[] = [];
  private readonly task: Task;
  private readonly options: CompressOptions & ParseOptions;

  constructor(task: Task) {
    this.task = task;
    this.options = { ...task.options, lang: languageOption(task.options.lang) };
  }

  async run(item: Item): Promise<void> {
    const { from } = this.task;
    if (from === 'text') return this.paragraph(item);
    if (from === 'lines' || from === 'jsonl') return this.line(item);
    for (const entry of readTrees(item.text, from)) {
      const line = item.line + entry.line - 1;
      if (entry.error === undefined) await this.sentence(entry.value.words, line, entry.value);
      else
        this.refuse(
          entry.raw.replace(/\s+/g, ' '),
          line,
          entry.error.replace(/^Line (\d+)/, (_, own) => `Line ${item.line + Number(own) - 1}`),
        );
    }
  }

  private show(result: Compression, line: number, more: object = {}): void {
    if (result.status === 'infeasible' || result.status === 'error')
      this.failures.push(result.message.startsWith('Line ') ? result.message : `Line ${line}: ${result.message}`);
    if (this.task.json) this.output += `${JSON.stringify({ ...more, ...result })}\n`;
    else if (this.task.to) this.output += this.task.to === 'penn' && result.status === 'error' ? '\n' : '';
    else if (this.task.from !== 'text') this.output += `${result.text.replace(/\s*[\r\n]\s*/g, ' ')}\n`;
  }

  private refuse(text: string, line: number, message: string): void {
    this.show(refused(text, message), line);
  }

  private async guarded(text: string, line: number, work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refuse(text, line, error.message);
      return false;
    }
  }

  private async line({ text: raw, line }: Item): Promise<void> {
    const text = raw.replace(/[\r\n]+$/, '');
    if (this.task.from === 'lines' && text.trim()) return this.sentence(text, line);
    if (!text.trim()) {
      // An empty line gives an empty line, so that the output stays in step with the input.
      if (this.task.from === 'lines')
        this.output += this.task.json
          ? `${JSON.stringify({ ...refused('', ''), status: 'optimal', objective: 0, message: undefined })}\n`
          : '\n';
      return;
    }
    let record: Record<string, unknown>;
    try {
      record = JSON.parse(text) ?? {};
    } catch {
      return this.refuse(text, line, 'this is not valid JSON.');
    }
    const source = record.text;
    if (typeof source !== 'string') return this.refuse(text, line, 'the field "text" is missing.');
    await this.guarded(source, line, async () => {
      const own = pick(
        record as CompressOptions,
        DATA_OPTIONS.filter((name) => record[name] !== null),
      );
      // In a corpus, "keep" is the references' masks and no option.
      if (Array.isArray(own.keep) && own.keep.length > 0 && own.keep.every((item) => typeof item !== 'string'))
        delete own.keep;
      for (const name of ['keep', 'drop'] as const) if (typeof own[name] === 'string') own[name] = [own[name]];
      if (own.lang !== undefined && typeof own.lang !== 'string')
        throw new InputError('lang is the code of a language.');
      const weights = own.model && own.model !== (this.options.model ?? 'learned') ? undefined : this.options.weights;
      this.show(
        await compress(source, { ...this.options, ...own, weights }),
        line,
        record.id === undefined ? {} : { id: record.id },
      );
    });
  }

  private async sentence(text: string, line: number, imported?: ImportedTree): Promise<void> {
    const { task, options } = this;
    await this.guarded(text, line, async () => {
      const language = await languageForParsing(text, options);
      const parse = () => imported?.parseWith(language) ?? parseWith(language, text, options);
      if (task.command === 'parse') return this.printTrees(language, text, line, parse);
      const tools = await loadTools(language, options);
      if (!task.to)
        return this.show(
          await orRefused(text, tools, () => compressJob(jobFor(tools, parse(), options), options)),
          line,
        );
      const job = jobFor(tools, parse(), options);
      if (task.to === 'lp' || task.to === 'mps') {
        const { writeProgram } = await import('../formats/program/index.ts');
        const words = job.analysis.parse.tokens.map((token) => token.text);
        this.output += await writeProgram(
          encode(planBudget(job, options, false).problem, options.form, words),
          task.to,
        );
        return;
      }
      const result = await compressJob(job, options);
      const { writeTree } = await import('../formats/tree-files.ts');
      this.output += writeTree(
        {
          parse: job.analysis.parse,
          labels: job.analysis.labels.map(({ label }) => label),
          kept: result.tokens.map(({ kept }) => kept),
        },
        task.to,
      );
      this.show(result, line);
    });
  }

  private async printTrees(language: Language, text: string, line: number, first: () => Parse): Promise<void> {
    const { task, options } = this;
    const { writeTree } = await import('../formats/tree-files.ts');
    const all =
      task.trees > 1 && options.parser === 'grammar'
        ? new GrammarParses(language, text, language.rules(options.rules))
        : undefined;
    for (let index = 0; index < Math.max(1, Math.min(all?.count ?? 1, task.trees)); index++) {
      const parse = all?.tree(index) ?? first();
      const labels = task.to === 'svg' || task.to === 'latex' ? withLabels(language, parse, options.rules).labels : [];
      this.output += writeTree({ parse, labels }, task.to as TreeOutput);
    }
    if (all && all.count > task.trees)
      this.failures.push(
        `Line ${line}: only the first ${task.trees} of ${all.count.toLocaleString('en')} trees are printed. Raise --max-trees for more.`,
      );
  }

  private async paragraph({ text, line, offset }: Item): Promise<void> {
    const { task, options } = this;
    const printsText = !task.json && !task.to;
    let [cursor, current] = [0, line];
    const lineAt = (place: number) => {
      for (; cursor < place; cursor++) if (text[cursor] === '\n') current++;
      return current;
    };
    const isDone = await this.guarded(text, line, async () => {
      const language = await languageForParsing(text, options);
      const spans = sentencesOf(text, { language });
      if (task.to) {
        for (const { start, end } of spans) await this.sentence(text.slice(start, end), lineAt(start));
        return;
      }
      const revisions =
        options.parser === 'grammar'
          ? (sentence: string) => ({ parse: parseWith(language, sentence, options) })
          : undefined;
      const result = await compressSpans(
        text,
        spans,
        await loadTools(language, options),
        { ...options, per: task.whole ? 'text' : 'sentence' },
        revisions,
      );
      if (printsText) this.output += result.text;
      if (task.whole) return this.show(flatten(result), line);
      for (const { start, end, ...sentence } of result.sentences) {
        for (const token of sentence.tokens) [token.start, token.end] = [token.start + offset, token.end + offset];
        this.show(sentence, lineAt(start), { start: start + offset, end: end + offset });
      }
    });
    if (!isDone && printsText) this.output += text;
  }
}

export async function runItems(task: Task, items: Item[]): Promise<Printed> {
  const run = new ItemRun(task);
  for (const item of items) await run.run(item);
  return { output: run.output, failures: run.failures };
}
