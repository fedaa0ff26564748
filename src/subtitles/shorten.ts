import { range } from '../base/collections.ts';
import { holds, overlaps, type Span } from '../base/span.ts';
import type { CompressOptions } from '../compress/options.ts';
import { jobFor, type Tools } from '../compress/sentence.ts';
import type { Choice } from '../compress/share.ts';
import type { Glyph } from '../formats/subtitles.ts';
import { NO_EDITS } from '../rules/labels.ts';
import { Optima } from '../solvers/exact.ts';
import { FREE, IN, OUT, pairIndex, type Solution, START } from '../solvers/problem.ts';
import type { Parse } from '../syntax/tree.ts';
import type { Rendering } from '../text/joiner.ts';
import { countChars } from '../text/length.ts';
import type { Turn } from './turns.ts';

/** A sentence of the transcript, and what has been settled of its tokens so far. */
export interface SpokenSentence extends Span {
  parse: Parse;
  settled: Map<number, boolean>;
}

/** The ways to shorten the part of one sentence that lies in one turn. */
export interface Portion {
  sentence: SpokenSentence;
  tokens: number[];
  choices: Choice[];
  render: (length: number) => Rendering;
}

/**
 * The whole sentence is solved, so that its grammar holds across cues, but only this turn's tokens cost anything.
 * Those in other cues are fixed, unless `isOpen` says that their cue is still to be shortened.
 */
export function portionOf(
  sentence: SpokenSentence,
  turn: Turn,
  isOpen: (offset: number) => boolean,
  tools: Tools,
  options: CompressOptions,
): Portion {
  const { parse, settled } = sentence;
  const offsetOf = (token: number) => sentence.start + parse.tokens[token].start;
  const tokens = range(parse.tokens.length).filter((token) => holds(turn, offsetOf(token)));
  const own = { start: tokens[0], end: tokens[tokens.length - 1] + 1 };
  const job = jobFor(tools, parse, options, { ...NO_EDITS, keepsStop: true });
  const { joiner, layout } = job.analysis;
  const problem = job.problem([{ unit: 'chars', min: 0, max: Infinity }], job.scores(true));
  const fixed = problem.fixed.map((state, token) => {
    if (joiner.isAutomatic(token)) return state;
    // An article in an earlier cue has been written already, so the word after it stays.
    if (holds(own, token)) return token === own.start && layout.isArticle[token - 1] ? IN : state;
    if (settled.has(token)) return settled.get(token) ? IN : OUT;
    return isOpen(offsetOf(token)) ? (state === OUT ? OUT : FREE) : IN;
  });
  const cost = problem.budgets[0].cost.slice();
  for (let a = START; a < job.size; a++) {
    for (let b = a + 1; b <= job.size; b++) {
      if (holds(own, a) && holds(own, b)) continue;
      const written = [...joiner.separators(a, b), b].filter((token) => holds(own, token));
      cost[pairIndex(job.size, a, b)] = written.reduce(
        (total, token) => total + countChars(parse.tokens[token].text),
        0,
      );
    }
  }
  const words = tokens.filter((token) => layout.kinds[token] === 'word');
  const staysSeen = words.length
    ? [{ when: parse.nodes[0], keep: { start: words[0], end: words[words.length - 1] + 1 } }]
    : [];
  const optima = new Optima({
    ...problem,
    fixed,
    rules: [...problem.rules, ...staysSeen],
    budgets: [{ cost, min: 0, max: Infinity }],
  });
  return {
    sentence,
    tokens,
    choices: optima.lengths().map((length) => ({ length, score: optima.objectiveAt(length) })),
    render: (length) => joiner.render((optima.best(length, length) as Solution).kept),
  };
}

/** The turn's speech with only the kept tokens, and with every styling tag still in place. */
export function rewriteSpeech(turn: Turn, portions: { portion: Portion; rendering: Rendering }[]): Glyph[] {
  const glyphs: Glyph[] = [];
  const plain = (text: string) => [...text].map((seen) => ({ seen, written: seen }));
  let [place, offset, hasText] = [0, turn.start, false];
  /** Takes the glyphs up to an offset of the transcript, and the closing tags that stand there. */
  const take = (end: number): Glyph[] => {
    const from = place;
    while (place < turn.speech.length && (offset < end || turn.speech[place].written.startsWith('</')))
      offset += turn.speech[place++].seen.length;
    return turn.speech.slice(from, place);
  };
  const tagsOf = (some: Glyph[]) => some.filter(({ seen }) => seen === '');
  for (const { portion, rendering } of portions) {
    const { sentence, tokens } = portion;
    tokens
      .filter((token) => rendering.kept[token])
      .forEach((token, order) => {
        const { start, end, text } = sentence.parse.tokens[token];
        const skipped = take(sentence.start + start);
        const isSpaced = order > 0 ? rendering.spaces[token] !== '' : skipped.some(({ seen }) => seen === ' ');
        const tags = tagsOf(skipped);
        const closing = tags.findLastIndex(({ written }) => written.startsWith('</')) + 1;
        glyphs.push(...tags.slice(0, closing), ...plain(hasText && isSpaced ? ' ' : ''), ...tags.slice(closing));
        const own = take(sentence.start + end);
        const first = own.findIndex(({ seen }) => seen !== '');
        glyphs.push(
          ...(rendering.spellings[token] === text
            ? own
            : [...own.slice(0, first), ...plain(rendering.spellings[token]), ...tagsOf(own.slice(first))]),
        );
        hasText = true;
      });
  }
  return [...glyphs, ...tagsOf(take(Infinity))];
}

export const sentencesIn = <T extends Span>(sentences: T[], from: number, turn: Turn): T[] => {
  const found: T[] = [];
  for (let index = from; index < sentences.length && sentences[index].start < turn.end; index++)
    if (overlaps(sentences[index], turn)) found.push(sentences[index]);
  return found;
};
