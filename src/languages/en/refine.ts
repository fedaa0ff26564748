import type { Sentence } from '../../syntax/sentence.ts';
import type { Token } from '../../text/token.ts';

/** In "winger Craig Conway" the name is the head, and the description hangs from it, as in the newer treebanks. */
function headNames({ tags, heads, relations }: Sentence): void {
  heads.forEach((description, name) => {
    if (description < 0 || description > name || tags[name].upos !== 'PROPN' || tags[description].xpos !== 'NN') return;
    if (relations[name] !== 'appos' && relations[name] !== 'flat') return;
    for (let between = description + 1; between < name; between++)
      if (tags[between].upos === 'PUNCT' || relations[between] === 'case') return;
    const isOwn = (word: number) => heads[word] === description;
    if (heads.some((_, word) => isOwn(word) && (relations[word] === 'det' || relations[word] === 'nmod:poss'))) return;
    const lastOutside = relations.findLastIndex(
      (relation, word) =>
        word < description && isOwn(word) && !/^(?:amod|compound|nummod|nmod:desc|punct)$/.test(relation),
    );
    heads.forEach((_, word) => isOwn(word) && (word > name || word <= lastOutside) && (heads[word] = name));
    [heads[name], relations[name]] = [heads[description], relations[description]];
    [heads[description], relations[description]] = [name, 'nmod:desc'];
  });
}

const DAY = /^(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|today|yesterday)$/;

/** In "Two brothers Thursday admitted" the day goes with the verb. */
function freeDays({ tokens, heads, relations }: Sentence): void {
  heads.forEach((noun, day) => {
    if (
      noun < 0 ||
      noun > day ||
      !DAY.test(tokens[day].text) ||
      !/^(?:appos|flat)$/.test(relations[day]) ||
      heads[noun] < 0
    )
      return;
    if (
      heads.some((head, word) => head === day || (word > day && head === noun)) ||
      !/^(?:nsubj|obj|obl)/.test(relations[noun])
    )
      return;
    [heads[day], relations[day]] = [heads[noun], 'obl:unmarked'];
  });
}

const DATELINE =
  /^\s*\p{Lu}[\p{L}.]*(?:,? (?:\p{Lu}[\p{L}.]*|\d{1,4})){0,5},?(?: ?\([\p{L} ./]{2,24}\))?(?: -+ | ?[–—] ?| ?--+ ?|: )(?=["“`]*\p{Lu})/u;
const LEAST_AFTER_DATELINE = 6;

/** How many tokens a dateline or a speaker's name takes up: "DEARBORN, Mich. (AP) - ". */
export function datelineLength(text: string, tokens: Token[]): number {
  const end = DATELINE.exec(text)?.[0].length ?? 0;
  const length = tokens.findIndex((token) => token.start >= end);
  return tokens.length - length >= LEAST_AFTER_DATELINE ? Math.max(0, length) : 0;
}

export function refineEnglish(sentence: Sentence): void {
  freeDays(sentence);
  headNames(sentence);
}
