import type { Language } from '../languages/language.ts';
import type { Token } from '../text/token.ts';

/** The tokens of every place where one of the phrases stands. In a spaced language a phrase matches whole tokens only. */
export function tokensOfPhrases(language: Language, tokens: Token[], phrases: readonly string[]): number[] {
  const formOf = (text: string) => language.analyser.readWord(text).form;
  const forms = tokens.map(({ text }) => formOf(text));
  const owners = forms.flatMap((form, token) => Array.from({ length: form.length }, () => token));
  const joined = forms.join('');
  const found = new Set<number>();
  for (const phrase of phrases) {
    const wanted = formOf(phrase.replace(/\s+/g, ''));
    for (let at = wanted ? joined.indexOf(wanted) : -1; at >= 0; at = joined.indexOf(wanted, at + 1)) {
      const [first, last] = [owners[at], owners[at + wanted.length - 1]];
      // The dot of an abbreviation is optional: "Mr" finds "Mr.".
      const endsWhole =
        owners[at + wanted.length] !== last ||
        (joined[at + wanted.length] === '.' && owners[at + wanted.length + 1] !== last);
      if (language.spaced && (owners[at - 1] === first || !endsWhole)) continue;
      for (let token = first; token <= last; token++) found.add(token);
    }
  }
  return [...found];
}
