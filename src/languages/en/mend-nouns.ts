import type { Sentence } from '../../syntax/sentence.ts';
import { isPunctuation } from '../../text/token.ts';

/** In "winger Craig Conway" the name is the head, and the description hangs from it, as in the newer treebanks. */
export function headNames({ tags, heads, relations }: Sentence): void {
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

/** In "former Leeds defender Jo Hill" the words before "defender" describe it, and not the name. */
export function gatherDescriptions({ tags, heads, relations }: Sentence): void {
  heads.forEach((name, description) => {
    if (name < description || tags[description].upos !== 'NOUN') return;
    const isBeforeFullName = name === description + 1 && heads[name + 1] === name && relations[name + 1] === 'flat';
    if (isBeforeFullName && relations[description] === 'compound') relations[description] = 'nmod:desc';
    if (relations[description] !== 'nmod:desc') return;
    for (let word = description - 1; word >= 0; word--) {
      if (heads[word] !== name) continue;
      if (!/^(?:amod|compound|nummod|nmod:desc)$/.test(relations[word])) break;
      heads[word] = description;
    }
  });
}

/** In "Smith, a lawyer and writer, said" the writer is Smith too, and no second subject. */
export function joinDescriptions({ tokens, heads, relations }: Sentence): void {
  heads.forEach((name, conjunct) => {
    if (relations[conjunct] !== 'conj') return;
    const sister = heads.findLastIndex((head, word) => word < conjunct && head === name && relations[word] !== 'punct');
    const link = heads.findIndex((head, word) => head === conjunct && relations[word] === 'cc');
    const isSetOff = tokens.some(({ text }, word) => word > name && word < sister && text === ',');
    if (relations[sister] === 'appos' && isSetOff && link > sister && !isPunctuation(tokens[link - 1].text))
      heads[conjunct] = sister;
  });
}

const DAY = /^(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|today|yesterday)$/;

/** In "Two brothers Thursday admitted" and "The council on Tuesday voted" the day goes with the verb. */
export function freeDays({ tokens, heads, relations }: Sentence): void {
  heads.forEach((noun, day) => {
    if (noun < 0 || noun > day || heads[noun] < 0 || !DAY.test(tokens[day].text)) return;
    const verb = heads[noun];
    if (heads.lastIndexOf(noun) !== day) return;
    if (relations[day] === 'nmod') {
      if (day < verb && relations[noun].startsWith('nsubj') && tokens[day - 1].text === 'on')
        [heads[day], relations[day]] = [verb, 'obl'];
    } else if (
      /^(?:appos|flat)$/.test(relations[day]) &&
      /^(?:nsubj|obj|obl)/.test(relations[noun]) &&
      !heads.includes(day)
    )
      [heads[day], relations[day]] = [verb, 'obl:unmarked'];
  });
}

/** In "The Acme Group today reported" the parser can take the day for the subject's head, or for a second subject. */
export function freeSubjects({ tokens, heads, relations }: Sentence): void {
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
