import { normalForm, type Token } from '../text/token.ts';
import { labelArcs, type LabellerModel } from './labeller.ts';
import type { Lexicon } from './lexicon.ts';
import { ParserInput } from './parser-features.ts';
import { finalBeam, type ParserModel } from './parser.ts';
import { segment, type SegmenterModel } from './segmenter.ts';
import type { Sentence, Tag } from './sentence.ts';
import { chooseWith, type TaggerModel, tagWords } from './tagger.ts';
import { headsOf, type State } from './transitions.ts';
import { lexicalForm, type WordReader, wordReader } from './words.ts';

/** What `secateur train parser` writes. */
export interface SyntaxModel {
  lexicon: Lexicon;
  /** Characters to read as others, such as traditional as simplified: two strings of equal length. */
  spelling: [from: string, to: string];
  /** Present for a language written without spaces. */
  segmenter?: SegmenterModel;
  tagger: TaggerModel;
  parser: ParserModel;
  labeller: LabellerModel;
}

export function normalizer([from, to]: SyntaxModel['spelling']): (text: string) => string {
  if (!from) return normalForm;
  const replacements = [...to];
  const table = new Map([...from].map((character, index) => [character, replacements[index]]));
  return (text) => Array.from(normalForm(text), (character) => table.get(character) ?? character).join('');
}

/** What a fault costs, in beam margins, and how much wider the beam is that looks for a tree without it. */
const FAULT_COST = 3;
const WIDER = 3;

/** Tokens in, dependency tree out. */
export class Analyser {
  readonly model: SyntaxModel;
  readonly readWord: WordReader;

  constructor(model: SyntaxModel) {
    this.model = model;
    this.readWord = wordReader(model.lexicon, normalizer(model.spelling));
  }

  segment(text: string): Token[] {
    const { segmenter, lexicon } = this.model;
    if (!segmenter) throw new Error('This syntax model has no segmenter');
    return segment(segmenter, lexicon, (unit) => lexicalForm(this.readWord(unit).form), text);
  }

  tag(tokens: Token[]): Tag[] {
    const { tagger } = this.model;
    return tagWords(
      tagger,
      tokens.map((token) => this.readWord(token.text)),
    ).map((tag) => tagger.tags[tag]);
  }

  /** `knownTags` overrule the tagger where they are given. A tree with `faults` gives way to a near rival with fewer. */
  analyse(
    text: string,
    tokens: Token[],
    knownTags?: readonly (Tag | undefined)[],
    faults?: (sentence: Sentence) => number,
  ): Sentence {
    const { tagger, parser, labeller } = this.model;
    const words = tokens.map((token) => this.readWord(token.text));
    const tags = tagWords(tagger, words).map((tag, index) => knownTags?.[index] ?? tagger.tags[tag]);
    const input = new ParserInput(words, tags);
    const judge = (state: State) => {
      const heads = headsOf(state);
      const relations = labelArcs(labeller, input, tags, heads, chooseWith(labeller.weights));
      const sentence = { text, tokens, tags, heads, relations };
      const count = faults?.(sentence) ?? 0;
      return { sentence, count, score: state.score - count * FAULT_COST * parser.beamMargin };
    };
    const [first, ...rivals] = finalBeam(parser, input);
    let best = judge(first);
    const consider = (states: State[]) => {
      for (const state of states) {
        const rival = state.score > best.score ? judge(state) : best;
        if (rival.score > best.score) best = rival;
      }
    };
    consider(rivals);
    if (best.count > 0)
      consider(
        finalBeam(
          { ...parser, beamWidth: WIDER * parser.beamWidth, beamMargin: FAULT_COST * parser.beamMargin },
          input,
        ),
      );
    return best.sentence;
  }
}
