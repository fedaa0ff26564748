import { normalForm, type Token } from '../text/token.ts';
import { labelArcs, type LabellerModel } from './labeller.ts';
import type { Lexicon } from './lexicon.ts';
import { ParserInput } from './parser-features.ts';
import { parseHeads, type ParserModel } from './parser.ts';
import { segment, type SegmenterModel } from './segmenter.ts';
import type { Sentence, Tag } from './sentence.ts';
import { chooseWith, type TaggerModel, tagWords } from './tagger.ts';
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

  /** `knownTags` overrule the tagger where they are given. */
  analyse(text: string, tokens: Token[], knownTags?: readonly (Tag | undefined)[]): Sentence {
    const { tagger, parser, labeller } = this.model;
    const words = tokens.map((token) => this.readWord(token.text));
    const tags = tagWords(tagger, words).map((tag, index) => knownTags?.[index] ?? tagger.tags[tag]);
    const input = new ParserInput(words, tags);
    const heads = parseHeads(parser, input);
    return {
      text,
      tokens,
      tags,
      heads,
      relations: labelArcs(labeller, input, tags, heads, chooseWith(labeller.weights)),
    };
  }
}
