import { linesOf, valuesOf } from '../formats/lines.ts';
import { readConllu } from '../formats/conllu.ts';
import { readPenn } from '../formats/penn.ts';
import type { Language } from '../languages/language.ts';
import { splitSentences } from '../text/sentences.ts';

export const isConllu = (text: string): boolean => /^1\t[^\t\n]+\t/m.test(text.slice(0, 20_000));
export const isPenn = (text: string): boolean => /^\s*\(\s*(?:[A-Z]+\s*)?\([A-Z]/.test(text);

/** The sentences of running text (one paragraph a line) or of a treebank, as the forms that a trigram model counts. */
export function* sentencesOfText(
  language: Language,
  text: string,
  onProgress: (done: number) => void,
): Iterable<string[]> {
  const { lexicalForm, tokenize, definition } = language;
  if (isConllu(text))
    for (const { tokens } of valuesOf(readConllu(text))) yield tokens.map((token) => lexicalForm(token.text));
  else if (isPenn(text)) for (const { words } of valuesOf(readPenn(text))) yield words.map(lexicalForm);
  else {
    const lines = linesOf(text);
    for (const [index, line] of lines.entries()) {
      if (index % 500 === 0) onProgress(index / lines.length);
      for (const { start, end } of splitSentences(line, definition))
        yield tokenize(line.slice(start, end)).map((token) => lexicalForm(token.text));
    }
  }
}
