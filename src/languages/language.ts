import { InputError, messageOf } from '../base/errors.ts';
import { checkLimit, LIMITS } from '../base/limits.ts';
import { type OnDownload, readBytes } from '../base/platform.ts';
import { readModel } from '../formats/model-file.ts';
import { readRules, type RuleContext } from '../rules/read.ts';
import type { RuleSet } from '../rules/rule.ts';
import { Analyser, type SyntaxModel } from '../syntax/analyser.ts';
import type { Advice } from '../syntax/annotator.ts';
import { derivePhrases } from '../syntax/phrases.ts';
import { type Sentence, type Tag, withPreamble } from '../syntax/sentence.ts';
import type { Parse } from '../syntax/tree.ts';
import { lexicalForm } from '../syntax/words.ts';
import { PLAIN_TOKEN } from '../text/patterns.ts';
import { type Token, tokensMatching } from '../text/token.ts';
import type { LanguageDefinition, PackFile } from './definition.ts';

/** A file of a language pack could not be had. Asking again tries again. */
export class LoadError extends Error {
  override name = 'LoadError';
}

let onDownload: OnDownload | undefined;
export function watchDownloads(listener: OnDownload): void {
  onDownload = listener;
}

export async function loadFile<T>(
  definition: LanguageDefinition,
  file: PackFile,
  read: (bytes: Uint8Array<ArrayBuffer>) => T | Promise<T>,
): Promise<T> {
  try {
    return await read(await readBytes(definition.files[file], onDownload));
  } catch (error) {
    throw new LoadError(`The ${definition.name} ${file} file could not be loaded: ${messageOf(error)}`, {
      cause: error,
    });
  }
}

/** A language pack, ready to parse. */
export class Language {
  readonly definition: LanguageDefinition;
  readonly analyser: Analyser;
  /** Whether words have spaces between them. */
  readonly spaced: boolean;
  readonly defaultRulesText: string;
  readonly ruleContext: Required<RuleContext>;
  private lastRules?: { text: string; set: RuleSet };

  constructor(definition: LanguageDefinition, syntax: SyntaxModel, rulesText: string) {
    this.definition = definition;
    this.analyser = new Analyser(syntax);
    this.spaced = !syntax.segmenter;
    this.defaultRulesText = rulesText;
    const { phrases, universalTags, foreignCategories } = definition;
    const categories = new Set([...Object.keys(phrases.categories), ...universalTags.keys(), ...foreignCategories]);
    this.ruleContext = { categories, base: readRules(rulesText, { categories }) };
  }

  static async load(definition: LanguageDefinition): Promise<Language> {
    const [syntax, rules] = await Promise.all([
      loadFile(definition, 'syntax', (bytes) => readModel<SyntaxModel>('syntax', bytes)),
      loadFile(definition, 'rules', (bytes) => new TextDecoder().decode(bytes)),
    ]);
    return new Language(definition, syntax, rules);
  }

  readonly tokenize = (text: string): Token[] =>
    this.spaced ? (this.definition.tokenize?.(text) ?? tokensMatching(PLAIN_TOKEN, text)) : this.segment(text);

  private segment(text: string): Token[] {
    const tokens: Token[] = [];
    for (const token of this.analyser.segment(text)) {
      const start = tokens.at(-1)?.start ?? token.start;
      const both = text.slice(start, token.end);
      const isOneWord =
        start < token.start && both.length === 2 && this.definition.wholeWords?.has(this.analyser.readWord(both).form);
      if (isOneWord) tokens[tokens.length - 1] = { text: both, start, end: token.end };
      else tokens.push(token);
    }
    return tokens;
  }

  /** What metrics count and the aligner matches: tokens, or characters where segmenters differ. */
  readonly units = (text: string): Token[] => (this.spaced ? this.tokenize(text) : tokensMatching(/\S/gu, text));

  /** The form that the trigram model counts. */
  readonly lexicalForm = (word: string): string => lexicalForm(this.analyser.readWord(word).form);

  /** The rules of a rule file, or the default ones. */
  rules(text?: string): RuleSet {
    if (text === undefined) return this.ruleContext.base;
    if (this.lastRules?.text !== text) this.lastRules = { text, set: readRules(text, this.ruleContext) };
    return this.lastRules.set;
  }

  /** The tokens of one sentence, which must be within the limits. */
  sentenceTokens(text: string): Token[] {
    checkLimit(text.length, LIMITS.sentenceChars, 'The sentence', 'characters', 'Split it into shorter ones.');
    const tokens = this.tokenize(text);
    checkSentence(tokens);
    return tokens;
  }

  dependencies(text: string, tokens: Token[], knownTags?: readonly (Tag | undefined)[], advise?: Advice): Sentence {
    const split = this.definition.preamble?.(text, tokens) ?? 0;
    const part = (start: number, end?: number) =>
      this.analyser.analyse(text, tokens.slice(start, end), knownTags?.slice(start, end), advise);
    const sentence = split > 0 ? withPreamble(part(0, split), part(split)) : part(0);
    this.definition.refine?.(sentence);
    return sentence;
  }

  parse(text: string, tokens = this.sentenceTokens(text), knownTags?: readonly (Tag | undefined)[]): Parse {
    return derivePhrases(this.dependencies(text, tokens, knownTags), this.definition.phrases, true);
  }
}

export function checkSentence(tokens: readonly unknown[]): void {
  if (tokens.length === 0) throw new InputError('There is no text. Type or paste a sentence.');
  checkLimit(tokens.length, LIMITS.sentenceTokens, 'The sentence', 'tokens', 'Split it into shorter ones.');
}
