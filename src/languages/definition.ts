import type { PhraseScheme } from '../syntax/phrases.ts';
import type { Sentence } from '../syntax/sentence.ts';
import type { Token, Tokenizer } from '../text/token.ts';

export type PackFile = 'syntax' | 'rules' | 'trigram' | 'subtree' | 'mcdonald' | 'learned';

/** The part of a language pack that is code. The rest is the files that it names. */
export interface LanguageDefinition {
  code: string;
  name: string;
  /** Matches about one word of the language's script. */
  script: RegExp;
  files: Record<PackFile, URL>;
  /** Rule files to offer beside the default one, by title. */
  presets: Record<string, URL>;
  /** Left out for a language whose syntax model has a segmenter. */
  tokenize?: Tokenizer;
  /** Two-character words that guards depend on, which are joined again if the segmenter cuts them in two. */
  wholeWords?: ReadonlySet<string>;
  /** How many tokens stand before the sentence proper. They are parsed apart, since treebanks have few such openings. */
  preamble?: (text: string, tokens: Token[]) => number;
  /** Mends, in place, what the parser is known to get wrong in this language. The tree must stay projective. */
  refine?: (sentence: Sentence) => void;
  phrases: PhraseScheme;
  /** Whether the default rules let a head go while its dependents stay. */
  dropsHeads?: boolean;
  /** The universal part of speech of each treebank tag that imported trees may use. */
  universalTags: ReadonlyMap<string, string>;
  /** Categories of other tools' trees, which rules may name too. */
  foreignCategories: readonly string[];
  stopWords: ReadonlySet<string>;
  /** Abbreviations that never end a sentence, without their full stop. */
  leadingAbbreviations: ReadonlySet<string>;
  /** For a language whose indefinite article depends on the next word. */
  article?: { forms: ReadonlySet<string>; before: (word: string) => string };
}
