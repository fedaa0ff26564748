import { below, type Random } from '../base/random.ts';
import type { Pair } from '../evaluate/pair.ts';
import { labelArcs } from '../syntax/labeller.ts';
import { ParserInput } from '../syntax/parser-features.ts';
import { parseHeads } from '../syntax/parser.ts';
import { projectivize, type Sentence, type Tag } from '../syntax/sentence.ts';
import { chooseWith, type TaggerModel, tagWords } from '../syntax/tagger.ts';
import type { WordReader } from '../syntax/words.ts';
import type { Tokenizer } from '../text/token.ts';
import { hintOfStanford, hintsOfTree, NO_HINT } from './hints.ts';
import { trainLabeller, trainParser } from './parser.ts';
import type { Progress } from './progress.ts';

/** A sentence of ours with what another parser said of each token: a Penn tag and a Stanford label, but no head. */
export interface HintedSentence extends Pick<Sentence, 'text' | 'tokens'> {
  xpos: (string | undefined)[];
  hints: string[];
}

export function hintedSentence(
  { text, tokens: theirs = [], pos = [], deprel = [] }: Pair,
  tokenize: Tokenizer,
): HintedSentence {
  const endingAt = new Map<number, number>();
  let end = 0;
  theirs.forEach((word, index) => {
    const start = text.indexOf(word, end);
    if (start >= 0 && start - end < 4) endingAt.set((end = start + word.length), index);
  });
  const tokens = tokenize(text);
  const places = tokens.map((token) => endingAt.get(token.end) ?? -1);
  // The last part of a hyphenated word has the label of the whole, but not its tag. The old tag set has TO for every "to".
  const xpos = places.map((place, index) =>
    theirs[place] !== tokens[index].text
      ? undefined
      : pos[place] === 'TO' && deprel[place] === 'prep'
        ? 'IN'
        : pos[place],
  );
  return { text, tokens, xpos, hints: places.map((place) => (place < 0 ? NO_HINT : hintOfStanford(deprel[place]))) };
}

const TEACHER = { epochs: 5, beam: 8 };
/** The teacher is shown this share of wrong hints, and of missing ones, since the real ones are a parser's. */
const NOISE = 0.05;

/**
 * Treebanks hold little news, and the news has labels but no heads. A teacher that sees each word's label learns to find
 * the heads from the treebank, then makes whole trees of the news, from which a parser without hints can learn.
 */
export function teach(
  treebank: Sentence[],
  hinted: HintedSentence[],
  tagger: TaggerModel,
  readWord: WordReader,
  bits: number,
  random: Random,
  progress: Progress,
): Sentence[] {
  const inputOf = ({ tokens }: Pick<Sentence, 'tokens'>, tags: Tag[], hints: string[]) =>
    new ParserInput(
      tokens.map((token) => readWord(token.text)),
      tags.map(({ upos, xpos }, word) => ({ upos, xpos: `${xpos.slice(0, 2)} ${hints[word]}` })),
    );
  const examples = treebank.map((sentence) => {
    const hints = hintsOfTree(sentence).map((hint, _, all) =>
      random() < NOISE ? all[below(random, all.length)] : random() < NOISE ? NO_HINT : hint,
    );
    const { tags, heads, relations } = sentence;
    return { input: inputOf(sentence, tags, hints), tags, heads: projectivize(heads), relations };
  });
  const parser = trainParser(examples, bits + 2, TEACHER, random, (_, done) => progress('Teacher', done));
  const labeller = trainLabeller(examples, bits, random);
  return hinted.map(({ text, tokens, xpos, hints }) => {
    const tags = tagWords(
      tagger,
      tokens.map((token) => readWord(token.text)),
    ).map((number, word) => {
      const guess = tagger.tags[number];
      return guess.xpos === xpos[word] || guess.upos === 'PUNCT'
        ? guess
        : (tagger.tags.find((tag) => tag.xpos === xpos[word]) ?? guess);
    });
    const input = inputOf({ tokens }, tags, hints);
    const heads = parseHeads({ ...parser, beamMargin: Infinity }, input);
    return {
      text,
      tokens,
      tags,
      heads,
      relations: labelArcs(labeller, input, tags, heads, chooseWith(labeller.weights)),
    };
  });
}
