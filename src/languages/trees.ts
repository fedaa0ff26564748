import { InputError } from '../base/errors.ts';
import { readConllu } from '../formats/conllu.ts';
import { type Entry, entryOf } from '../formats/lines.ts';
import { type PennTree, readPenn } from '../formats/penn.ts';
import type { RuleSet } from '../rules/rule.ts';
import { Chart } from '../syntax/grammar/chart.ts';
import { type Grammar, makeGrammar, restrictGrammar } from '../syntax/grammar/grammar.ts';
import { dependenciesOf } from '../syntax/head-rules.ts';
import { derivePhrases } from '../syntax/phrases.ts';
import type { Sentence, Tag } from '../syntax/sentence.ts';
import { type Bracket, type Parse, withTree } from '../syntax/tree.ts';
import { layOut, normalForm, type Token } from '../text/token.ts';
import { checkSentence, type Language } from './language.ts';

export const leavesOf = (bracket: Bracket): Bracket[] =>
  bracket.children.length ? bracket.children.flatMap(leavesOf) : [bracket];

/** The tagger's guess stands where it agrees with the leaf's category; otherwise the commonest tag of that category does. */
function tagsOf(language: Language, tokens: Token[], root: Bracket, guesses?: Tag[]): Tag[] {
  const { universalTags, phrases } = language.definition;
  const guessed = guesses ?? language.analyser.tag(tokens);
  return leavesOf(root).map(({ category }, index) => {
    const isOfCategory = (tag: Tag) =>
      tag.xpos === category || phrases.wordCategory(tag, tokens[index].text) === category;
    if (isOfCategory(guessed[index])) return guessed[index];
    const upos = universalTags.get(category);
    return upos ? { upos, xpos: category } : (language.analyser.model.parser.tags.find(isOfCategory) ?? guessed[index]);
  });
}

function parseOfBracket(language: Language, text: string, tokens: Token[], root: Bracket, guesses?: Tag[]): Parse {
  const tags = tagsOf(language, tokens, root, guesses);
  const dependencies = dependenciesOf(
    tokens.map((token) => token.text),
    tags,
    root,
  );
  return withTree(
    { text, tokens, tags, ...dependencies },
    root.children.length ? root : { ...root, category: 'S', children: [root] },
  );
}

/** Brackets say nothing of spaces, so the words are set as print would set them. */
export function textOfPenn({ words, root }: PennTree, spaced: boolean): Pick<Sentence, 'text' | 'tokens'> {
  const categories = leavesOf(root).map(({ category }) => category);
  let quotes = 0;
  const opens = words.map(
    (word, i) =>
      /^(?:[([{$£€“‘]|``?)$/.test(word) ||
      categories[i] === '``' ||
      (word === '"' && categories[i] !== "''" && quotes++ % 2 === 0),
  );
  const isHyphen = (i: number) => categories[i] === 'HYPH';
  const leansLeft = (i: number) =>
    !opens[i] && (/^(?:[.,;:?!%)\]}”’"]+|''?|n['’]t|['’](?:s|m|d|ll|re|ve))$/i.test(words[i]) || isHyphen(i));
  const isLatinPair = (i: number) => /[a-z]$/i.test(words[i]) && /^[a-z]/i.test(words[i + 1]);
  return layOut(words, (i) => (spaced ? !opens[i] && !isHyphen(i) && !leansLeft(i + 1) : isLatinPair(i)));
}

export const TREE_FORMATS = ['penn', 'conllu'] as const;
export type TreeFormat = (typeof TREE_FORMATS)[number];

export const treeFormatOf = (text: string): TreeFormat =>
  /^\s*\d+(?:[-.]\d+)?[\t ]/m.test(text) && !/^\s*\(/m.test(text) ? 'conllu' : 'penn';

/** A tree as read from a file. Its language is told from its words before the rest is worked out. */
export interface ImportedTree {
  words: string;
  parseWith(language: Language): Parse;
}

function parseOfSentence(language: Language, sentence: Sentence): Parse {
  checkSentence(sentence.tokens);
  const isBlank = ({ upos, xpos }: Tag) => upos === '_' || xpos === '_';
  const guesses = sentence.tags.some(isBlank) ? language.analyser.tag(sentence.tokens) : sentence.tags;
  const tags = sentence.tags.map(({ upos, xpos }, index) => ({
    upos: upos !== '_' ? upos : (language.definition.universalTags.get(xpos) ?? guesses[index].upos),
    xpos: xpos !== '_' ? xpos : guesses[index].xpos,
  }));
  return derivePhrases({ ...sentence, tags }, language.definition.phrases);
}

export function readTrees(text: string, format: TreeFormat): Entry<ImportedTree>[] {
  const convert = <T>(entries: Entry<T>[], make: (value: T) => ImportedTree) =>
    entries.map((entry): Entry<ImportedTree> =>
      entry.error === undefined ? entryOf(entry.line, entry.raw, () => make(entry.value)) : entry,
    );
  if (format === 'conllu')
    return convert(readConllu(text), (sentence) => ({
      words: sentence.text,
      parseWith: (language) => parseOfSentence(language, sentence),
    }));
  return convert(readPenn(text), (tree) => ({
    words: tree.words.join(' '),
    parseWith(language) {
      checkSentence(tree.words);
      const laid = textOfPenn(tree, language.spaced);
      return parseOfBracket(language, laid.text, laid.tokens, tree.root);
    },
  }));
}

/** A file that has its own S, or its own lexicon, is a whole grammar. Any other adds to the productions under it. */
export function grammarOf({ rules, lexicon }: RuleSet): Grammar {
  const productions = rules.filter((rule) => rule.kind === 'production');
  const own = productions.filter(({ inherited }) => !inherited);
  return makeGrammar(
    lexicon.size > 0 || own.some(({ parent, labels }) => parent === 'S' && !labels) ? own : productions,
  );
}

/** The first paper's parser: a context-free grammar made for one sentence, and all the trees that it gives. */
export class GrammarParses {
  readonly count: number;
  /** The sentence's grammar, as lines of a rule file. */
  readonly grammarText: string;
  /** Where and why the parse stuck, if there is no tree. */
  readonly failure?: string;
  private readonly build: (index: number) => Parse;

  constructor(language: Language, text: string, rules: RuleSet) {
    const tokens = language.sentenceTokens(text);
    const guesses = language.analyser.tag(tokens);
    const categories = tokens.map((token, index) => {
      const own = language.definition.phrases.wordCategory(guesses[index], token.text);
      // The paper's Table 4 counts wh-pronouns among the pronouns too.
      return rules.lexicon.get(normalForm(token.text)) ?? (own === 'WP' ? [own, 'P'] : [own]);
    });
    const whole = grammarOf(rules);
    const grammar = restrictGrammar(whole, categories);
    const chart = new Chart(grammar, categories);
    this.count = chart.count;
    this.build = (index) => parseOfBracket(language, text, tokens, chart.tree(index), guesses);
    const lexical = tokens.flatMap((token, index) =>
      categories[index].map((category) => `${category} -> "${token.text}"`),
    );
    const productions = grammar.rules
      .toSorted((a, b) => a.line - b.line)
      .map(({ parent, children }) => `${parent} -> ${children.join(' ')}`);
    this.grammarText = [...productions, ...new Set(lexical)].join('\n');
    if (this.count > 0) return;
    const { token, expected } = new Chart(whole, categories).stuck();
    const place =
      token < tokens.length
        ? `at word ${token + 1}, “${tokens[token].text}” (${categories[token].join(' or ')})`
        : 'at the end of the sentence';
    this.failure = `The grammar has no tree for this sentence. It got stuck ${place}, where it expects ${expected.join(', ') || 'the sentence to end'}.`;
  }

  tree(index = 0): Parse {
    if (this.failure) throw new InputError(`${this.failure} The statistical parser gives every sentence a tree.`);
    return this.build(index);
  }
}
