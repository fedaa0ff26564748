import { languageFor } from '../languages/detect.ts';
import type { Language } from '../languages/language.ts';
import { GrammarParses } from '../languages/trees.ts';
import { labelParse } from '../models/analysis.ts';
import { NO_EDITS } from '../rules/labels.ts';
import type { Label } from '../rules/rule.ts';
import { checkChoice } from '../solvers/search/options.ts';
import type { Parse } from '../syntax/tree.ts';
import type { CompressOptions } from './options.ts';

export const PARSERS = ['statistical', 'grammar'] as const;

export interface ParseOptions extends Pick<CompressOptions, 'lang' | 'rules' | 'signal'> {
  /** `grammar` is the first paper's parser, which uses the rules' productions and can fail. Default: `statistical`. */
  parser?: (typeof PARSERS)[number];
}

/** A sentence's tokens, tags, dependencies and phrase tree, with the label that the rules give each node. */
export interface LabelledParse extends Parse {
  labels: Label[];
}

/** A grammar with its own lexicon can be for any language, so the text is not checked against the packs. */
export function languageForParsing(text: string, { lang, parser, rules }: ParseOptions): Promise<Language> {
  const hasLexicon = parser === 'grammar' && /(?:->|→)\s*["“'‘]/.test(rules ?? '');
  return languageFor(text, lang).catch((error: unknown) =>
    hasLexicon && !lang ? languageFor(text, 'en') : Promise.reject(error),
  );
}

export function withLabels(language: Language, tree: Parse, rules?: string): LabelledParse {
  return {
    ...tree,
    labels: labelParse(language, tree, language.rules(rules), NO_EDITS).labels.map(({ label }) => label),
  };
}

export function parseWith(language: Language, text: string, { parser, rules }: ParseOptions): Parse {
  return parser === 'grammar' ? new GrammarParses(language, text, language.rules(rules)).tree() : language.parse(text);
}

/** Parses one sentence. Rejects with an `InputError` if it is empty, too long, or outside the grammar. */
export async function parse(text: string, options: ParseOptions = {}): Promise<LabelledParse> {
  checkChoice('parser', options.parser, PARSERS);
  const language = await languageForParsing(text, options);
  options.signal?.throwIfAborted();
  return withLabels(language, parseWith(language, text, options), options.rules);
}
