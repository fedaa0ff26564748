import { InputError } from '../base/errors.ts';
import type { LanguageDefinition } from './definition.ts';
import type { Language } from './language.ts';
import { DEFINITIONS, loadLanguage } from './registry.ts';

/** Enough of a text to tell its language. */
const SAMPLE = 2_000;
const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

function noPack(code: string | undefined): InputError {
  const name =
    code && code !== 'und' ? new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(code) : undefined;
  const packs = Object.values(DEFINITIONS).map((definition) => definition.name);
  return new InputError(
    `The text seems to be in ${name ?? 'another language'}, and Secateur has packs only for ${packs.join(' and ')}. If it is in one of those, set the language.`,
  );
}

/** Words under this log frequency are rare in the pack's language. */
const COMMON = 7;

/** Names are rare in any language, so only the words in lower case count. */
function hasForeignWords(language: Language, text: string): boolean {
  const words = (text.replace(/\S*[@/\d]\S*/g, '').match(/(?<![\p{L}'’])\p{Ll}{2,}/gu) ?? []).map(
    language.analyser.readWord,
  );
  const rare = words.filter(({ frequency }) => frequency < COMMON).length;
  const own = words.filter(({ form }) => language.definition.stopWords.has(form)).length;
  return rare >= 2 && rare >= 0.3 * words.length && own < 0.2 * words.length;
}

/** The pack that the text is written in, by its script. A text in a language without a pack is refused. */
export async function detectLanguage(whole: string): Promise<Language> {
  const text = whole.slice(0, SAMPLE);
  const definitions = Object.values(DEFINITIONS);
  const guess = async () => (await import('franc-min')).franc(text, { minLength: 1 });
  let [definition] = definitions;
  if (/[^\t-\u024f\u2000-\u20cf]/.test(text)) {
    const counts = definitions.map(({ script }) => count(text, script));
    const most = Math.max(...counts);
    definition = definitions[most > 0 ? counts.lastIndexOf(most) : 0];
    // Japanese shares its characters with Chinese, and is known by the kana between them.
    const kana = count(text, /[\p{sc=Hiragana}\p{sc=Katakana}]/gu);
    if (kana > 0.4 * most && kana > 1 && count('漢', definition.script)) throw noPack('ja');
    const others = definitions.reduce((rest, { script }) => rest.replace(script, ' '), text);
    if (count(others, /\p{L}[\p{L}\p{M}]*/gu) > most) throw noPack(await guess());
  }
  const language = await loadLanguage(definition);
  // Trigram guesses are often wrong on one short sentence, so they are heard only when the words look foreign too.
  if (language.spaced && hasForeignWords(language, text)) {
    const code = await guess();
    if (new Intl.Locale(code).language !== definition.code && code !== 'und') throw noPack(code);
  }
  return language;
}

export const languageFor = (text: string, lang?: string | LanguageDefinition): Promise<Language> =>
  lang === undefined || lang === 'auto' ? detectLanguage(text) : loadLanguage(lang);
