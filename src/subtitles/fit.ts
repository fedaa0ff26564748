import { counted, getOrCreate, sum } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import type { Span } from '../base/span.ts';
import { checkOptions, type CompressOptions } from '../compress/options.ts';
import { loadTools, type Tools } from '../compress/sentence.ts';
import { shareOut } from '../compress/share.ts';
import { type Cue, type Glyph, glyphsOf, readCues } from '../formats/subtitles.ts';
import { languageFor } from '../languages/detect.ts';
import { splitSentences } from '../text/sentences.ts';
import { type Portion, portionOf, rewriteSpeech, sentencesIn, type SpokenSentence } from './shorten.ts';
import { transcribe, type Turn } from './turns.ts';
import { widthOf, wrap, writeLine } from './wrap.ts';

export interface SubtitleLimits {
  lineChars: number;
  maxLines: number;
  /** Spaces count, and line breaks and tags do not. */
  charsPerSecond: number;
}

export const SUBTITLE_DEFAULTS: SubtitleLimits = { lineChars: 42, maxLines: 2, charsPerSecond: 21 };

export type SubtitleOptions = Partial<SubtitleLimits> &
  Pick<CompressOptions, 'lang' | 'model' | 'weights' | 'keep' | 'drop' | 'rules' | 'signal'> & {
    onProgress?: (done: number) => void;
  };

export interface CueReport {
  /** Its place among the cues, and the line of its timing, both from 1. */
  number: number;
  line: number;
  /** An `infeasible` or `error` cue is left as it was. */
  status: 'unchanged' | 'rewrapped' | 'shortened' | 'infeasible' | 'error';
  before: string;
  after: string;
  message?: string;
}

export interface SubtitleCompression {
  /** The file, with only the text of the changed cues rewritten. */
  text: string;
  cues: CueReport[];
}

const roomOf = ({ time }: Cue, limits: SubtitleLimits) =>
  Math.floor(((time as Span).end - (time as Span).start) * limits.charsPerSecond + 1e-6);

function breaches(lines: Glyph[][], cue: Cue, limits: SubtitleLimits): string[] {
  const widths = lines.map(widthOf);
  const widest = Math.max(0, ...widths);
  return [
    widest > limits.lineChars && `a line has ${widest} characters, past ${limits.lineChars}`,
    lines.length > limits.maxLines && `it has ${lines.length} lines, past ${limits.maxLines}`,
    sum(widths) > roomOf(cue, limits) && `it has ${sum(widths)} characters, and time for ${roomOf(cue, limits)}`,
  ].filter((breach) => breach !== false);
}

class Fitter {
  private readonly transcript: string;
  private readonly turns: Turn[][];
  private readonly sentences: Span[];
  private readonly spoken = new Map<Span, SpokenSentence>();
  private readonly cues: Cue[];
  private readonly limits: SubtitleLimits;
  private readonly tools: Tools;
  private readonly options: SubtitleOptions;
  private firstSentence = 0;

  constructor(
    cues: Cue[],
    speech: ReturnType<typeof transcribe>,
    tools: Tools,
    limits: SubtitleLimits,
    options: SubtitleOptions,
  ) {
    this.cues = cues;
    this.transcript = speech.transcript;
    this.turns = speech.turns;
    this.tools = tools;
    this.limits = limits;
    this.options = options;
    this.sentences = splitSentences(speech.transcript, tools.language.definition);
  }

  private layOut(index: number, speeches = this.turns[index].map(({ speech }) => speech)): Glyph[][] {
    return this.turns[index].flatMap(({ prefix }, turn) => wrap([...prefix, ...speeches[turn]], this.limits.lineChars));
  }

  private fits(lines: Glyph[][], index: number): boolean {
    return breaches(lines, this.cues[index], this.limits).length === 0;
  }

  private needsDeletion(index: number): boolean {
    const cue = this.cues[index];
    return (
      cue.time !== undefined && !this.fits(cue.lines.map(glyphsOf), index) && !this.fits(this.layOut(index), index)
    );
  }

  /** Cues are taken in order. */
  fit(index: number): Pick<CueReport, 'status' | 'message'> & { lines?: Glyph[][] } {
    const cue = this.cues[index];
    if (!cue.time) return { status: 'error', message: 'Its timing cannot be read, or it ends before it starts.' };
    if (this.fits(cue.lines.map(glyphsOf), index)) return { status: 'unchanged' };
    if (!this.needsDeletion(index)) return { status: 'rewrapped', lines: this.layOut(index) };
    try {
      return this.shorten(index);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { status: 'error', message: error.message };
    }
  }

  private portionsOf(index: number): Portion[][] {
    const turns = this.turns[index];
    while (this.sentences[this.firstSentence]?.end <= turns[0].start) this.firstSentence++;
    const open = new Map<number, boolean>();
    const isOpen = (offset: number) => {
      let later = index;
      while (later < this.cues.length && (this.turns[later].at(-1)?.end ?? 0) <= offset) later++;
      return later > index && later < this.cues.length && getOrCreate(open, later, () => this.needsDeletion(later));
    };
    return turns.map((turn) =>
      sentencesIn(this.sentences, this.firstSentence, turn).map((span) => {
        const parse = () => this.tools.language.parse(this.transcript.slice(span.start, span.end));
        const sentence = getOrCreate(this.spoken, span, () => ({ ...span, parse: parse(), settled: new Map() }));
        return portionOf(sentence, turn, isOpen, this.tools, this.options);
      }),
    );
  }

  private shorten(index: number): ReturnType<Fitter['fit']> {
    const [cue, turns, portions] = [this.cues[index], this.turns[index], this.portionsOf(index)];
    const { lineChars, maxLines } = this.limits;
    const isPossible = portions.flat().every(({ choices }) => choices.length > 0);
    const shortest = isPossible ? sum(portions.flat().map(({ choices }) => choices[0].length)) : Infinity;
    let lines = this.layOut(index);
    // Where a line breaks is known only afterwards, so the room shrinks until the text also wraps.
    const widest = Math.min(roomOf(cue, this.limits), lineChars * maxLines) + maxLines;
    for (let room = isPossible ? Math.max(widest, shortest) : 0; room >= shortest; room--) {
      const turnRoom = (lineChars + 1) * (maxLines - turns.length + 1);
      const curves = portions.flatMap((own) =>
        own.map(({ choices }) => choices.filter(({ length }, place) => place === 0 || length <= turnRoom)),
      );
      const chosen = shareOut(curves, 0, room);
      room = Math.min(room, sum(chosen.map(({ length }) => length)));
      const rendered = portions.map((own) =>
        own.map((portion) => ({ portion, rendering: portion.render((chosen.shift() as { length: number }).length) })),
      );
      lines = this.layOut(
        index,
        turns.map((turn, place) => rewriteSpeech(turn, rendered[place])),
      );
      if (this.fits(lines, index)) {
        for (const { portion, rendering } of rendered.flat())
          for (const token of portion.tokens) portion.sentence.settled.set(token, rendering.kept[token]);
        return { status: 'shortened', lines };
      }
    }
    const length = counted(sum(lines.map(widthOf)), 'character');
    return {
      status: 'infeasible',
      message: `At its shortest (${length}), ${breaches(lines, cue, this.limits).join(', and ')}.`,
    };
  }
}

/** Shortens or rewraps the cues of an SRT or WebVTT file that break a limit. Everything else in the file stays as it is. */
export async function compressSubtitles(source: string, options: SubtitleOptions = {}): Promise<SubtitleCompression> {
  checkOptions(options);
  const limits = { ...SUBTITLE_DEFAULTS };
  for (const name of Object.keys(limits) as (keyof SubtitleLimits)[]) {
    limits[name] = options[name] ?? limits[name];
    if (!(limits[name] >= 1 && limits[name] <= 1000))
      throw new InputError(`${name} is a number from 1 to 1000, not ${limits[name]}.`);
  }
  const cues = await readCues(source);
  const speech = transcribe(cues);
  const fitter = new Fitter(
    cues,
    speech,
    await loadTools(await languageFor(speech.transcript, options.lang), options),
    limits,
    options,
  );
  const newline = /\r\n|\r|\n/.exec(source)?.[0] ?? '\n';
  const reports: CueReport[] = [];
  let [text, end] = ['', 0];
  for (const [index, cue] of cues.entries()) {
    if (index % 200 === 0) {
      options.onProgress?.(index / cues.length);
      if (options.signal) await new Promise((resolve) => setTimeout(resolve));
      options.signal?.throwIfAborted();
    }
    const { lines, ...outcome } = fitter.fit(index);
    const after = lines?.map(writeLine) ?? cue.lines;
    if (lines) [text, end] = [text + source.slice(end, cue.start) + after.join(newline), cue.end];
    reports.push({
      number: cue.number,
      line: cue.line,
      ...outcome,
      before: cue.lines.join('\n'),
      after: after.join('\n'),
    });
  }
  return { text: text + source.slice(end), cues: reports };
}
