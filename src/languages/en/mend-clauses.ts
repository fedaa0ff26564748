import { dependentsOf, type Sentence } from '../../syntax/sentence.ts';
import { isPunctuation } from '../../text/token.ts';

const SAYING =
  /^(?:sa(?:id|ys?)|t(?:old|ells)|wr(?:ote|ites)|(?:add|report|confirm|reveal|explain|claim|warn|predict|show|suggest|insist)(?:s|ed)?|(?:announc|stat|not|declar|argu|indicat)e[sd]|admit(?:s|ted)|learn(?:ed|t)|heard)$/i;

/** The first token of a word's phrase. */
const firstOf = (dependents: number[][], word: number): number =>
  dependents[word][0] < word ? firstOf(dependents, dependents[word][0]) : word;

/** Treebanks have few attributions, and the parser often hangs "…, police said" and what was said on the wrong labels. */
export function labelAttributions({ tokens, tags, heads, relations }: Sentence): void {
  const dependents = dependentsOf(heads);
  const has = (word: number, relation: RegExp) => dependents[word].some((own) => relation.test(relations[own]));
  const isBareClause = (word: number) =>
    has(word, /^(?:nsubj|expl)/) &&
    !has(word, /^(?:mark|cc)$/) &&
    !tags[firstOf(dependents, word)].xpos.startsWith('W');
  tokens.forEach(({ text }, verb) => {
    if (tags[verb].upos !== 'VERB' || !SAYING.test(text) || has(verb, /^(?:ccomp|xcomp)/)) return;
    const said = dependents[verb].find(
      (word) => /^(?:advcl|obj|parataxis)$/.test(relations[word]) && isBareClause(word),
    );
    if (said !== undefined) relations[said] = 'ccomp';
    else if (heads[verb] >= 0 && heads[verb] < verb && isBareClause(verb) && !has(verb, /^obj$/)) {
      const start = firstOf(dependents, verb);
      const isSetOff = [start - 1, start].some((token) => tags[token].upos === 'PUNCT');
      if (isSetOff && /^(?:ccomp|advcl|conj)$/.test(relations[verb])) relations[verb] = 'parataxis';
    }
  });
}

/** In "Smith, who was ill, died, his agent said" the parser can take Smith for the speaker, or find none. */
export function returnSubjects({ tokens, tags, heads, relations }: Sentence): void {
  const find = (head: number, relation: RegExp) =>
    heads.findIndex((own, word) => own === head && relation.test(relations[word]));
  tokens.forEach(({ text }, verb) => {
    if (!SAYING.test(text)) return;
    const [subject, said] = [find(verb, /^nsubj/), find(verb, /^ccomp/)];
    if (said < 0 || said > verb) return;
    if (subject >= 0 && subject < said && find(said, /^(?:[nc]subj|expl)/) < 0)
      heads.forEach((head, word) => head === verb && word < said && (heads[word] = said));
    if (find(verb, /^nsubj/) >= 0) return;
    const dependents = dependentsOf(heads);
    // The speaker is the outermost noun phrase that starts after a comma and ends at the verb.
    let speaker = -1;
    for (let word = verb - (tokens[verb - 1].text === ',' ? 2 : 1); word > said && word < verb; word = heads[word]) {
      const first = firstOf(dependents, word);
      const isSetOff = [first - 1, first].some((token) => tokens[token].text === ',');
      if (isSetOff && /^(?:NOUN|PROPN|PRON)$/.test(tags[word].upos)) speaker = word;
    }
    if (speaker < 0) return;
    [heads[speaker], relations[speaker]] = [verb, 'nsubj'];
    if (heads[verb - 1] < speaker && tokens[verb - 1].text === ',') heads[verb - 1] = verb;
  });
}

const PERIOD = /^(?:minute|hour|day|week|month|year)s?$/;

/** In "he left two days before it began" the period goes with "before". */
export function joinPeriods({ tokens, heads, relations }: Sentence): void {
  tokens.forEach(({ text }, period) => {
    if (!PERIOD.test(text) || relations[period] !== 'obl:unmarked') return;
    const phrase = /^(?:before|after)$/.test(tokens[period + 1]?.text) ? heads[period + 1] : -1;
    const isCounted = heads.some(
      (head, word) => head === period && !/^(?:last|next|this|that)$/.test(tokens[word].text),
    );
    if (
      phrase > period &&
      heads[phrase] === heads[period] &&
      heads[period] < period &&
      (isCounted || text.endsWith('s'))
    )
      heads[period] = phrase;
  });
}

/** In "…, with prices rising" the participle goes with its noun. */
export function joinAbsolutes({ tokens, tags, heads, relations }: Sentence): void {
  heads.forEach((head, participle) => {
    if (relations[participle] !== 'advcl' || head >= participle - 1 || !/^VB[GND]$/.test(tags[participle].xpos)) return;
    if (isPunctuation(tokens[participle - 1].text) || heads.lastIndexOf(participle, participle) >= 0) return;
    const noun = heads.lastIndexOf(head, participle - 1);
    const hasWith = tokens.some(({ text }, word) => text === 'with' && heads[word] === noun);
    if (noun > head && relations[noun] === 'obl' && hasWith) [heads[participle], relations[participle]] = [noun, 'acl'];
  });
}

/** A clause that opens with "who", "whose" or "which" just after a noun or a comma is relative, wherever it was hung. */
export function labelRelatives({ tokens, tags, heads, relations }: Sentence): void {
  tokens.forEach(({ text }, word) => {
    if (!/^(?:who|whose|which)$/.test(text) || !/^(?:PROPN|NOUN|PUNCT)$/.test(tags[word - 1]?.upos ?? '')) return;
    const clause = heads[text === 'whose' ? heads[word] : word] ?? -1;
    if (clause > word && relations[clause] === 'ccomp' && !SAYING.test(tokens[heads[clause]].text))
      relations[clause] = 'advcl:relcl';
  });
}
