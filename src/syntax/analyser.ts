import { embed, featureRows } from '../learn/embeddings.ts';
import { Matrix } from '../learn/matrix.ts';
import { matrixOf, Runner } from '../learn/network.ts';
import { normalForm, type Token } from '../text/token.ts';
import { type Advice, Annotator } from './annotator.ts';
import type { Lexicon } from './lexicon.ts';
import { FEATURE, givenFeature, parserFeatures, type ParserModel } from './parser.ts';
import { segment, type SegmenterModel } from './segmenter.ts';
import type { Sentence, Tag } from './sentence.ts';
import { lexicalForm, type Word, type WordReader, wordReader } from './words.ts';

/** What `secateur train parser` writes. */
export interface SyntaxModel {
  lexicon: Lexicon;
  /** Characters to read as others, such as traditional as simplified: two strings of equal length. */
  spelling: [from: string, to: string];
  /** Present for a language written without spaces. */
  segmenter?: SegmenterModel;
  parser: ParserModel;
}

export function normalizer([from, to]: SyntaxModel['spelling']): (text: string) => string {
  if (!from) return normalForm;
  const replacements = [...to];
  const table = new Map([...from].map((character, index) => [character, replacements[index]]));
  return (text) => Array.from(normalForm(text), (character) => table.get(character) ?? character).join('');
}

/** In log odds. */
const ASIDE_COST = 10;

/** What stands in round brackets after some other word governs nothing outside them. */
function respectAsides(words: Word[], arcs: Float32Array): void {
  const n = words.length;
  for (let [index, open] = [1, -1]; index < n; index++) {
    const { form } = words[index];
    if (form === '(' || form === '（') open = index;
    if (open < 0 || (form !== ')' && form !== '）')) continue;
    for (let word = 0; word < n; word++) {
      if (word < open || word > index) for (let head = open; head <= index; head++) arcs[word * n + head] -= ASIDE_COST;
    }
    open = -1;
  }
}

/** Tokens in, dependency tree out. */
export class Analyser {
  readonly model: SyntaxModel;
  readonly readWord: WordReader;
  private readonly annotator: Annotator;
  private readonly toRows: (features: Int32Array) => Int32Array;
  /** Embedded words, which last as long as the reader remembers them. */
  private readonly vectors = new WeakMap<Word, Float32Array>();

  constructor(model: SyntaxModel) {
    this.model = model;
    this.readWord = wordReader(model.lexicon, normalizer(model.spelling));
    const { network, labeller, relations } = model.parser;
    this.annotator = new Annotator(new Runner(network.layers), matrixOf(labeller), relations);
    this.toRows = featureRows(network.embeddings.features);
  }

  segment(text: string): Token[] {
    const { segmenter, lexicon } = this.model;
    if (!segmenter) throw new Error('This syntax model has no segmenter');
    return segment(segmenter, lexicon, (unit) => lexicalForm(this.readWord(unit).form), text);
  }

  tag(tokens: Token[]): Tag[] {
    return this.analyse('', tokens).tags;
  }

  private vectorOf(word: Word, tag?: Tag): Float32Array {
    const known = !tag && this.vectors.get(word);
    if (known) return known;
    const features = parserFeatures([word]);
    features[FEATURE.givenTag] = givenFeature(FEATURE.givenTag, tag?.xpos);
    const embedded = embed(this.model.parser.network.embeddings, this.toRows(features), 1);
    const vector = embedded.values.slice();
    embedded.free();
    if (!tag) this.vectors.set(word, vector);
    return vector;
  }

  /** `knownTags` overrule the tagger where they are given, and the parser sees them. */
  analyse(text: string, tokens: Token[], knownTags?: readonly (Tag | undefined)[], advise?: Advice): Sentence {
    const { parser } = this.model;
    const words = tokens.map((token) => this.readWord(token.text));
    const { width } = parser.network.embeddings;
    const embedded = Matrix.blank(tokens.length, width);
    words.forEach((word, index) => embedded.values.set(this.vectorOf(word, knownTags?.[index]), index * width));
    const { tags, heads, relations } = this.annotator.annotate(embedded, (arcs) => {
      respectAsides(words, arcs);
      advise?.(arcs);
    });
    return {
      text,
      tokens,
      tags: tags.map((tag, word) => knownTags?.[word] ?? parser.tags[tag]),
      heads,
      relations: relations.map((relation) => parser.relations[relation] ?? 'root'),
    };
  }
}
