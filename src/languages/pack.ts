import type { LanguageDefinition } from './definition.ts';
import { englishPhrases } from './en/phrases.ts';

/**
 * A pack for any language, from a folder of trained files. Its phrases take the first paper's categories, which depend
 * only on Universal Dependencies. Until the folder has a `default.rules`, the universal rules apply.
 */
export function definePack(folder: URL | string, { name = 'custom', ownRules = false } = {}): LanguageDefinition {
  const file = (own: string) => new URL(own, String(folder).replace(/\/?$/, '/'));
  return {
    code: name,
    name,
    script: /\p{L}+/gu,
    files: {
      syntax: file('syntax.bin'),
      rules: ownRules ? file('default.rules') : new URL('../../public/models/universal.rules', import.meta.url),
      trigram: file('trigram.bin'),
      subtree: file('subtree.bin'),
      mcdonald: file('mcdonald.bin'),
      learned: file('learned.bin'),
    },
    presets: {},
    phrases: englishPhrases,
    universalTags: new Map(),
    foreignCategories: [],
    stopWords: new Set(),
    leadingAbbreviations: new Set(),
  };
}
