import { dependentsOf, type Sentence } from '../../syntax/sentence.ts';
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

/** In "The Acme Group today reported" the parser can take the day for the subject's head, or for a second subject. */
function freeSubjects({ tokens, heads, relations }: Sentence): void {
  heads.forEach((verb, day) => {
    if (!relations[day].startsWith('nsubj') || day > verb || !DAY.test(tokens[day].text)) return;
    const name = day - 1;
    if (heads[name] === day && /^(?:compound|nmod:desc)$/.test(relations[name])) {
      heads.forEach((head, word) => head === day && word < name && (heads[word] = name));
      [heads[name], relations[name]] = [verb, relations[day]];
    }
    const hasOther = heads.some((head, word) => head === verb && word < day && relations[word].startsWith('nsubj'));
    if (hasOther) relations[day] = 'obl:unmarked';
  });
}

const SAYING =
  /^(?:sa(?:id|ys?)|t(?:old|ells)|wr(?:ote|ites)|(?:add|report|confirm|reveal|explain|claim|warn|predict|show|suggest|insist)(?:s|ed)?|(?:announc|stat|not|declar|argu|indicat)e[sd]|admit(?:s|ted)|learn(?:ed|t)|heard)$/i;

/** Treebanks have few attributions, and the parser often hangs "…, police said" and what was said on the wrong labels. */
function labelAttributions({ tokens, tags, heads, relations }: Sentence): void {
  const dependents = dependentsOf(heads);
  const has = (word: number, relation: RegExp) => dependents[word].some((own) => relation.test(relations[own]));
  const firstOf = (word: number): number => (dependents[word][0] < word ? firstOf(dependents[word][0]) : word);
  const isBareClause = (word: number) =>
    has(word, /^(?:nsubj|expl)/) && !has(word, /^(?:mark|cc)$/) && !tags[firstOf(word)].xpos.startsWith('W');
  tokens.forEach(({ text }, verb) => {
    if (tags[verb].upos !== 'VERB' || !SAYING.test(text) || has(verb, /^(?:ccomp|xcomp)/)) return;
    const said = dependents[verb].find(
      (word) => /^(?:advcl|obj|parataxis)$/.test(relations[word]) && isBareClause(word),
    );
    if (said !== undefined) relations[said] = 'ccomp';
    else if (heads[verb] >= 0 && heads[verb] < verb && isBareClause(verb) && !has(verb, /^obj$/)) {
      const start = firstOf(verb);
      const isSetOff = [start - 1, start].some((token) => tags[token].upos === 'PUNCT');
      if (isSetOff && /^(?:ccomp|advcl|conj)$/.test(relations[verb])) relations[verb] = 'parataxis';
    }
  });
}

/** A clause that opens with "who", "whose" or "which" just after a noun or a comma is relative, wherever it was hung. */
function labelRelatives({ tokens, tags, heads, relations }: Sentence): void {
  tokens.forEach(({ text }, word) => {
    if (!/^(?:who|whose|which)$/.test(text) || !/^(?:PROPN|NOUN|PUNCT)$/.test(tags[word - 1]?.upos ?? '')) return;
    const clause = heads[text === 'whose' ? heads[word] : word] ?? -1;
    if (clause > word && relations[clause] === 'ccomp' && !SAYING.test(tokens[heads[clause]].text))
      relations[clause] = 'advcl:relcl';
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
  freeSubjects(sentence);
  headNames(sentence);
  labelAttributions(sentence);
  labelRelatives(sentence);
}
