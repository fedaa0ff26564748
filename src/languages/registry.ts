import { InputError } from '../base/errors.ts';
import type { LanguageDefinition } from './definition.ts';
import { english } from './en/index.ts';
import { Language } from './language.ts';
import { chinese } from './zh/index.ts';

export const DEFINITIONS: Record<string, LanguageDefinition> = { en: english, zh: chinese };
export const LANGUAGE_CODES = Object.keys(DEFINITIONS);

const loaded = new Map<LanguageDefinition, Promise<Language>>();

/** Loads a pack once. A failure is forgotten, so that asking again tries again. */
export function loadLanguage(language: string | LanguageDefinition): Promise<Language> {
  const definition =
    typeof language !== 'string' ? language : Object.hasOwn(DEFINITIONS, language) ? DEFINITIONS[language] : undefined;
  if (!definition)
    return Promise.reject(
      new InputError(`There is no language pack "${String(language)}". The packs are ${LANGUAGE_CODES.join(' and ')}.`),
    );
  let loading = loaded.get(definition);
  if (!loading) {
    loaded.set(definition, (loading = Language.load(definition)));
    loading.catch(() => loaded.delete(definition));
  }
  return loading;
}
