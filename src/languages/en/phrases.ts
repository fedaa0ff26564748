import { wordSet } from '../../base/collections.ts';
import type { Head, PhraseScheme, Projection } from '../../syntax/phrases.ts';
import { baseRelation, type Tag } from '../../syntax/sentence.ts';

/** The categories of Niu et al., Table 4. */
const CATEGORIES = {
  S: 'sentence',
  NP: 'noun phrase',
  VP: 'verb phrase',
  PP: 'preposition phrase',
  ADJP: 'adjective phrase',
  ADVP: 'adverb phrase',
  QP: 'quantifier phrase',
  CONJP: 'conjunction phrase',
  TOP: '“to do” phrase',
  ATTC: 'attributive clause',
  ADVC: 'adverbial clause',
  OC: 'object clause',
  SC: 'subject clause',
  SBAR: 'clause',
  N: 'noun',
  V: 'verb',
  ADJ: 'adjective',
  ADV: 'adverb',
  P: 'pronoun',
  DT: 'determiner',
  IN: 'preposition',
  CC: 'conjunction',
  CD: 'number',
  TO: 'the word “to”',
  EX: 'existential “there”',
  WDT: 'wh-determiner',
  WP: 'wh-pronoun',
  WRB: 'wh-adverb',
  POS: 'possessive ending',
  UH: 'interjection',
  SYM: 'punctuation or symbol',
};

const OWN_TAGS = wordSet('TO EX WDT WP WRB POS');
const BY_UNIVERSAL_TAG: Record<string, string> = {
  VERB: 'V',
  AUX: 'V',
  ADJ: 'ADJ',
  ADV: 'ADV',
  PART: 'ADV',
  PRON: 'P',
  DET: 'DT',
  ADP: 'IN',
  SCONJ: 'IN',
  CCONJ: 'CC',
  NUM: 'CD',
  INTJ: 'UH',
  PUNCT: 'SYM',
  SYM: 'SYM',
};

function wordCategory({ upos, xpos }: Tag): string {
  return OWN_TAGS.has(xpos) ? xpos : xpos === 'DT' ? 'DT' : (BY_UNIVERSAL_TAG[upos] ?? 'N');
}

const [OWN, PREPOSITION, VERB, AUXILIARY, INFINITIVE, CLAUSE, SUBCLAUSE, CONJUNCT] = [0, 1, 2, 3, 4, 5, 6, 7];
const CLAUSES: Record<string, string> = { 'acl:relcl': 'ATTC', acl: 'SBAR', advcl: 'ADVC', ccomp: 'OC', csubj: 'SC' };
const SUBJECT = wordSet('nsubj csubj expl');
const INSIDE_NOUN = wordSet('det amod nummod compound nmod flat fixed appos acl goeswith');
/** These stand as bare words when they have no dependents of their own. */
const BARE = wordSet('det case mark cc aux cop fixed flat compound nummod punct goeswith discourse');

function ownCategory({ upos }: Tag, relation: string): string {
  if (relation === 'cc' || relation === 'mark' || relation === 'case') return 'CONJP';
  if (relation === 'nummod' || (upos === 'NUM' && relation === 'compound')) return 'QP';
  if (SUBJECT.has(relation) || relation === 'obj' || relation === 'obl' || relation === 'nmod') return 'NP';
  if (upos === 'ADJ' || relation === 'amod') return 'ADJP';
  return upos === 'ADV' || upos === 'PART' || upos === 'ADP' ? 'ADVP' : 'NP';
}

function project({ sentence, index, dependents, all }: Head): Projection {
  const { tags, relations, heads, tokens } = sentence;
  const relationOf = (word: number) => baseRelation(relations[word]);
  const relation = relationOf(index);
  const find = (name: string) => dependents.find((dependent) => relationOf(dependent) === name);
  const subject = dependents.find((dependent) => SUBJECT.has(relationOf(dependent)));
  const copula = find('cop');
  const isVerb =
    (tags[index].upos === 'VERB' || tags[index].upos === 'AUX') && !BARE.has(relation) && relation !== 'amod';
  const isPredicate = isVerb || copula !== undefined || subject !== undefined || find('aux') !== undefined;
  const isTo = (word: number) => relations[word] === 'mark' && tokens[word].text.toLowerCase() === 'to';
  const isGerund =
    tags[index].xpos === 'VBG' &&
    subject === undefined &&
    dependents.some((word) => relations[word] === 'mark' && !isTo(word));
  const opensWithWh = (word: number): boolean =>
    tags[word].xpos.startsWith('W') || all[word].some((inner) => inner < word && opensWithWh(inner));
  const subclause = CLAUSES[relations[index]] ?? CLAUSES[relation];

  const layerOf = (dependent: number): number => {
    const own = relationOf(dependent);
    const before = dependent < index;
    if (own === 'cc' && relations[dependent] === 'cc' && before)
      return relation === 'conj' ? CONJUNCT : isPredicate ? CLAUSE : OWN;
    if (!isPredicate) {
      if (own === 'case' || own === 'mark') return before || tags[dependent].xpos !== 'POS' ? PREPOSITION : OWN;
      return own === 'conj' && all[dependent].some((inner) => relations[inner] === 'case') && find('case') !== undefined
        ? PREPOSITION
        : OWN;
    }
    if (isTo(dependent)) return INFINITIVE;
    if (own === 'mark' || (before && subclause && dependent === dependents[0] && opensWithWh(dependent)))
      return SUBCLAUSE;
    if (SUBJECT.has(own)) return before ? CLAUSE : VERB;
    if (own === 'aux') return AUXILIARY;
    if (own === 'parataxis') return subject === undefined && heads[index] >= 0 ? VERB : CLAUSE;
    if (own === 'conj') {
      const has = (test: (name: string) => boolean) => all[dependent].some((inner) => test(relationOf(inner)));
      if (has((name) => SUBJECT.has(name))) return CLAUSE;
      return isVerb || tags[dependent].upos === 'VERB' || has((name) => name === 'cop') ? VERB : OWN;
    }
    if (isVerb || own === 'cop') return before && own === 'ccomp' ? CLAUSE : VERB;
    if (own === 'case') return PREPOSITION;
    const isComplement =
      tags[index].upos === 'ADJ' &&
      (before ? dependent === index - 1 && tokens[dependent].text !== 'not' : own !== 'advcl');
    return INSIDE_NOUN.has(own) || isComplement ? OWN : VERB;
  };

  const own = ownCategory(tags[index], relation);
  const isBare =
    BARE.has(relation) ||
    (relation === 'amod' && dependents.length === 0 && tags[index].upos !== 'ADJ') ||
    tags[index].xpos === 'WRB' ||
    tags[index].xpos === 'WDT';
  const hasTo = dependents.some(isTo);
  const outer = isGerund && subclause ? 'PP' : (subclause ?? 'SBAR');
  const isFinite = subject !== undefined && subclause !== undefined;
  const layers = [
    { category: own, always: !isVerb && (!isBare || isPredicate) },
    { category: 'PP' },
    { category: 'VP', always: isVerb },
    { category: 'VP' },
    { category: 'TOP' },
    { category: 'S', always: heads[index] < 0 },
    { category: outer, always: isFinite },
  ];
  const conjunct =
    subject !== undefined ? 'S' : hasTo ? 'TOP' : isPredicate ? 'VP' : find('case') !== undefined ? 'PP' : own;
  return { layers: [...layers, { category: conjunct }], layerOf };
}

export const englishPhrases: PhraseScheme = { categories: CATEGORIES, wordCategory, project };
