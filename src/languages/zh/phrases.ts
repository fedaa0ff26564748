import { wordSet } from '../../base/collections.ts';
import type { Head, PhraseScheme, Projection } from '../../syntax/phrases.ts';
import { baseRelation, type Tag } from '../../syntax/sentence.ts';

/** The categories of the Penn Chinese Treebank. */
const CATEGORIES = {
  IP: 'clause',
  CP: 'clause with 的 or a conjunction',
  NP: 'noun phrase',
  VP: 'verb phrase',
  PP: 'preposition phrase',
  LCP: 'localiser phrase',
  DNP: 'phrase with 的',
  DVP: 'phrase with 地',
  DP: 'determiner phrase',
  QP: 'number with its classifier',
  ADJP: 'adjective phrase',
  ADVP: 'adverb phrase',
  NN: 'noun',
  NR: 'proper noun',
  PN: 'pronoun',
  VV: 'verb',
  VC: 'copula 是',
  JJ: 'adjective',
  AD: 'adverb',
  CD: 'number',
  M: 'classifier',
  DT: 'determiner',
  P: 'preposition',
  LC: 'localiser',
  BA: '把',
  SB: '被',
  DEG: '的 after a noun',
  DEC: '的 after a clause',
  DEV: '地 or 得',
  AS: 'aspect marker',
  SP: 'sentence particle',
  CC: 'coordinating conjunction',
  CS: 'subordinating conjunction',
  FW: 'foreign word',
  PU: 'punctuation',
};

const BY_TAG: Record<string, string> = {
  NNP: 'NR',
  NNB: 'M',
  PRP: 'PN',
  PRD: 'PN',
  WP: 'PN',
  VC: 'VC',
  AS: 'AS',
  DEV: 'DEV',
  UH: 'SP',
  FW: 'FW',
  PFA: 'JJ',
};
const BY_UNIVERSAL_TAG: Record<string, string> = {
  VERB: 'VV',
  AUX: 'VV',
  ADJ: 'JJ',
  ADV: 'AD',
  NUM: 'CD',
  DET: 'DT',
  ADP: 'P',
  CCONJ: 'CC',
  SCONJ: 'CS',
  PUNCT: 'PU',
};
const LOCALISER = /^(?:[之以]?[上下中内外前后间来里旁时初末底]|期间|左右|以来|当中|之际|为止|起)$/;

function wordCategory({ upos, xpos }: Tag, word: string): string {
  if (xpos === 'DEC') return upos === 'SCONJ' ? 'DEC' : 'DEG';
  if (xpos === 'BB') return upos === 'AUX' ? 'SB' : 'BA';
  if (upos === 'ADP' && LOCALISER.test(word)) return 'LC';
  return BY_TAG[xpos] ?? BY_UNIVERSAL_TAG[upos] ?? 'NN';
}

const [WORD, OWN, VERB, CLAUSE, AFTER, BEFORE, CONJUNCT] = [0, 1, 2, 3, 4, 5, 6];
const SUBJECT = wordSet('nsubj csubj dislocated');
const INSIDE_NOUN = wordSet('det amod nummod clf compound nmod flat appos acl');
const BARE = wordSet('case mark cc aux cop flat compound punct discourse nummod det');

function project({ sentence, index, dependents, all }: Head): Projection {
  const { tokens, tags, relations, heads } = sentence;
  const relationOf = (word: number) => baseRelation(relations[word]);
  const relation = relationOf(index);
  const hasSubject = (word: number) => all[word].some((dependent) => SUBJECT.has(relationOf(dependent)));
  const { upos, xpos } = tags[index];
  const isVerb = (upos === 'VERB' || upos === 'AUX') && !BARE.has(relation);
  const isPredicate = isVerb || hasSubject(index) || dependents.some((dependent) => relations[dependent] === 'cop');
  const isLink = (word: number) =>
    relationOf(word) === 'case' || (relationOf(word) === 'mark' && (word > index || tags[word].upos === 'ADP'));

  const isSetOff = (word: number) =>
    tokens.some(({ text }, at) => text === '，' && (at - word) * (at - index) < 0 && [word, index].includes(heads[at]));

  // The treebank splits 委员长 and 5日. Each is a phrase of its own, so that it can stay or go whole.
  const isPartOfWord = (word: number) =>
    xpos === 'NNB'
      ? word < index && relations[word] === 'nummod' && !/^(?:clf|nummod)$/.test(relation)
      : word === index - 1 && (tags[word].xpos === 'PFA' || (xpos.startsWith('SF') && relations[word] === 'compound'));

  const layerOf = (dependent: number): number => {
    const own = relationOf(dependent);
    if (isPartOfWord(dependent)) return WORD;
    if (own === 'cc' && dependent < index && relation === 'conj') return CONJUNCT;
    if (isLink(dependent))
      return dependent < index
        ? BEFORE
        : /^(?:DEC|DEV|IN)$/.test(tags[dependent].xpos)
          ? AFTER
          : isPredicate
            ? VERB
            : OWN;
    if (!isPredicate || (!isVerb && INSIDE_NOUN.has(own) && relations[dependent] !== 'nmod:tmod')) return OWN;
    return SUBJECT.has(own) ||
      own === 'discourse' ||
      (/^(?:parataxis|conj|advcl)$/.test(own) && (hasSubject(dependent) || isSetOff(dependent)))
      ? CLAUSE
      : VERB;
  };

  const isCounted = upos === 'NUM' || xpos === 'NNB';
  const own =
    relation === 'det'
      ? 'DP'
      : isCounted && /^(?:clf|nummod)$/.test(relation)
        ? 'QP'
        : upos === 'ADJ'
          ? 'ADJP'
          : upos === 'ADV' || upos === 'SCONJ'
            ? 'ADVP'
            : 'NP';
  const closer = tags[dependents.findLast((dependent) => layerOf(dependent) === AFTER) ?? index].xpos;
  const layers = [
    { category: xpos === 'NNB' ? 'QP' : isVerb ? 'VP' : own },
    { category: own, always: !isVerb && !BARE.has(relation) && !dependents.some(isPartOfWord) },
    { category: 'VP', always: isPredicate },
    { category: 'IP', always: heads[index] < 0 },
    { category: closer === 'DEC' ? (isPredicate ? 'CP' : 'DNP') : closer === 'DEV' ? 'DVP' : 'LCP' },
    { category: 'PP' },
    { category: hasSubject(index) ? 'IP' : isPredicate ? 'VP' : own },
  ];
  return { layers, layerOf };
}

export const chinesePhrases: PhraseScheme = { categories: CATEGORIES, wordCategory, project };
