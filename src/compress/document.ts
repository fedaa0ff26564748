import { counted, maxBy, sum } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { checkLimit, LIMITS } from '../base/limits.ts';
import type { Span } from '../base/span.ts';
import { type Edits, NO_EDITS } from '../rules/labels.ts';
import type { Parse } from '../syntax/tree.ts';
import { countChars, countWords, type Lengths, type Unit, UNIT_NOUNS } from '../text/length.ts';
import { splitSentences } from '../text/sentences.ts';
import { BOUND_OPTIONS, type Bound, boundsOf, BUDGET_OPTIONS, describeBound, isWithin, targetOf } from './budget.ts';
import type { Job } from './job.ts';
import { CONTRADICTION } from './obstacles.ts';
import type { CompressOptions } from './options.ts';
import { isUpperLimitOnly, LEAST_SHARE } from './plan.ts';
import { type Compression, refused, type Status, unchanged } from './result.ts';
import { compressJob, jobFor, type SentenceOptions, type Tools } from './sentence.ts';
import { type Choice, shareOut } from './share.ts';

export interface DocumentOptions extends CompressOptions {
  /** Whether the budget is for each sentence (default) or shared out over the whole text. */
  per?: 'sentence' | 'text';
  /** Called after each sentence with the share of the work that is done. */
  onProgress?: (done: number) => void;
}

/** A sentence of a document. `start` and `end`, like its tokens' offsets, are in the whole source. */
export type DocumentSentence = Compression & Span;

export interface DocumentCompression {
  /** The worst status of any sentence, or that of the shared budget. */
  status: Status;
  text: string;
  lengths: Lengths;
  sentences: DocumentSentence[];
  message?: string;
}

/** What the workbench made of one sentence, looked up by that sentence's place and text. */
export type Revisions = (sentence: string, index: number) => { parse?: Parse; edits?: Edits } | undefined;

const SEVERITY: Status[] = ['optimal', 'feasible', 'infeasible', 'error'];
const BREATHE_EVERY_MS = 30;

/** Refused input costs only its own sentence, which passes through unchanged. */
export async function orRefused(text: string, tools: Tools, work: () => Promise<Compression>): Promise<Compression> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return refused(text, error.message, text.length <= LIMITS.sentenceChars ? tools.language.tokenize(text) : []);
  }
}

class DocumentRun {
  private readonly source: string;
  private readonly tools: Tools;
  private readonly options: DocumentOptions;
  private readonly revisions?: Revisions;
  private readonly spans: Span[];
  /** Kept only when a sentence is visited twice. */
  private readonly parses: Parse[] = [];
  private visits = 0;
  private breathed = performance.now();

  constructor(source: string, spans: Span[], tools: Tools, options: DocumentOptions, revisions?: Revisions) {
    this.source = source;
    this.spans = spans;
    this.tools = tools;
    this.options = options;
    this.revisions = revisions;
  }

  private textOf(index: number): string {
    return this.source.slice(this.spans[index].start, this.spans[index].end);
  }

  private jobOf(index: number): Job {
    const text = this.textOf(index);
    const revision = this.revisions?.(text, index);
    const parse = this.parses[index] ?? revision?.parse ?? this.tools.language.parse(text);
    if (this.options.per === 'text') this.parses[index] = parse;
    // A headline can do without its full stop, but sentences in a row cannot.
    return jobFor(this.tools, parse, this.options, {
      ...(revision?.edits ?? NO_EDITS),
      keepsStop: this.spans.length > 1,
    });
  }

  /** Reports progress, and pauses now and then so that an abort can be heard. */
  private async tick(passes: number): Promise<void> {
    const { signal, onProgress } = this.options;
    this.visits++;
    if (!(signal || onProgress) || performance.now() - this.breathed < BREATHE_EVERY_MS) return;
    onProgress?.(Math.min(1, this.visits / (passes * this.spans.length)));
    await new Promise((resolve) => setTimeout(resolve));
    this.breathed = performance.now();
    signal?.throwIfAborted();
  }

  async each(
    optionsOf: (index: number, done: Compression[]) => SentenceOptions,
    passes = 1,
  ): Promise<DocumentCompression> {
    const results: Compression[] = [];
    for (let index = 0; index < this.spans.length; index++) {
      results.push(
        await orRefused(this.textOf(index), this.tools, () =>
          compressJob(this.jobOf(index), optionsOf(index, results)),
        ),
      );
      await this.tick(passes);
    }
    let [text, end] = ['', 0];
    const sentences = results.map((result, index): DocumentSentence => {
      const span = this.spans[index];
      text += this.source.slice(end, span.start) + result.text;
      end = span.end;
      for (const token of result.tokens) [token.start, token.end] = [token.start + span.start, token.end + span.start];
      return { ...result, ...span };
    });
    text += this.source.slice(end);
    const worst = maxBy(sentences, ({ status }) => SEVERITY.indexOf(status));
    const lengths = {
      words: countWords(text),
      chars: countChars(text.trim()),
      tokens: sum(results.map((result) => result.lengths.tokens)),
    };
    return {
      status: worst?.status ?? 'optimal',
      text,
      lengths,
      sentences,
      ...(worst?.message && { message: worst.message }),
    };
  }

  /** Each sentence's best score at each length. One that is refused has only its own length. */
  private async curves(unit: Unit, fill: boolean): Promise<Choice[][]> {
    const curves: Choice[][] = [];
    for (let index = 0; index < this.spans.length; index++) {
      try {
        const optima = this.jobOf(index).curve(unit, fill);
        const lengths = optima.lengths();
        if (lengths.length === 0) throw new InputError(CONTRADICTION);
        curves.push(lengths.map((length) => ({ length, score: optima.objectiveAt(length) })));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        curves.push([{ length: this.lengthsOf(index)[unit], score: 0 }]);
      }
      await this.tick(2);
    }
    return curves;
  }

  private lengthsOf(index: number): Lengths {
    return unchanged(this.textOf(index), this.tools.language.tokenize(this.textOf(index))).lengths;
  }

  async shared(): Promise<DocumentCompression> {
    const { options, source, spans } = this;
    const bounds = boundsOf(options);
    const own = spans.map((_, index) => this.lengthsOf(index));
    const whole = {
      words: countWords(source),
      chars: countChars(source.trim()),
      tokens: sum(own.map(({ tokens }) => tokens)),
    };
    const target = targetOf(options, whole.tokens);
    const unbudgeted = { ...options, ...Object.fromEntries(BUDGET_OPTIONS.map((name) => [name, undefined])) };
    const fill = isUpperLimitOnly(options);
    if (!target && bounds.length === 0) return this.each(() => options);
    if (fill && isWithin(whole, bounds)) return this.each((index) => ({ ...unbudgeted, maxChars: own[index].chars }));

    const unit = target?.unit ?? (maxBy(bounds, (bound) => whole[bound.unit] / bound.max) as Bound).unit;
    const { min, max } = bounds.find((bound) => bound.unit === unit) ?? { min: 0, max: Infinity };
    // What lies between the sentences stays, and counts.
    const between = whole[unit] - sum(own.map((lengths) => lengths[unit]));
    const curves = await this.curves(unit, fill);
    const aim = target && Math.max(min, Math.min(max, Math.round(target.length)));
    let [low, high] =
      aim === undefined
        ? [fill && !this.tools.model.fills ? Math.ceil(LEAST_SHARE * Math.min(max, whole[unit])) : min, max]
        : [aim, aim];
    for (let round = 0; ; round++) {
      let choices = shareOut(curves, low - between, high - between);
      if (between + sum(choices.map(({ length }) => length)) > max)
        choices = shareOut(curves, min - between, max - between);
      let spare = high - between - sum(choices.map(({ length }) => length));
      const result = await this.each((index, done) => {
        // Room left over goes to quotation marks, first come, first served.
        if (index > 0) spare -= done[index - 1].lengths[unit] - choices[index - 1].length;
        const [least, most] = BOUND_OPTIONS[unit];
        return {
          ...unbudgeted,
          [least]: choices[index].length,
          [most]: choices[index].length,
          quoteRoom: Math.max(0, spare),
        };
      }, 2);
      const broken = bounds.find((bound) => !isWithin(result.lengths, [bound]));
      if (!broken) return round === 0 || result.status !== 'optimal' ? result : { ...result, status: 'feasible' };
      // Under a second kind of limit, the first is tightened in proportion until both hold.
      const tighter = Math.floor((result.lengths[unit] * broken.max) / result.lengths[broken.unit]);
      if (broken.unit !== unit && tighter >= min && tighter < high && round < 20)
        [low, high] = [Math.min(low, tighter), tighter];
      else {
        const nearest = counted(result.lengths[broken.unit], UNIT_NOUNS[broken.unit]);
        const message = `The text cannot have ${describeBound(broken)}: every sentence keeps its trunk, and the nearest has ${nearest}.`;
        return result.status === 'error' ? result : { ...result, status: 'infeasible', message };
      }
    }
  }
}

export function sentencesOf(source: string, { language }: Pick<Tools, 'language'>): Span[] {
  checkLimit(source.length, LIMITS.documentChars, 'The text', 'characters');
  return splitSentences(source, language.definition);
}

/** Paragraphs and the space between sentences stay as they are. */
export function compressSpans(
  source: string,
  spans: Span[],
  tools: Tools,
  options: DocumentOptions,
  revisions?: Revisions,
) {
  const run = new DocumentRun(source, spans, tools, options, revisions);
  return options.per === 'text' ? run.shared() : run.each(() => options);
}
