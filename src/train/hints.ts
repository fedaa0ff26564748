import { dependentsOf, type Sentence } from '../syntax/sentence.ts';

export const NO_HINT = '?';

/** Labels of the Stanford scheme that cannot be told apart from a Universal Dependencies tree. */
const MERGED: Record<string, string> = {
  complm: 'mark',
  npadvmod: 'tmod',
  number: 'num',
  quantmod: 'advmod',
  neg: 'advmod',
  infmod: 'xcomp',
  purpcl: 'xcomp',
  possessive: 'ps',
  suffix: 'nn',
  title: 'nn',
  dep: NO_HINT,
  csubjpass: 'csubj',
  abbrev: 'appos',
  vmod: 'partmod',
  predet: 'det',
  preconj: 'cc',
  ROOT: 'root',
};

export const hintOfStanford = (label: string): string => MERGED[label] ?? label;

const RENAMED: Record<string, string> = {
  punct: 'p',
  obj: 'dobj',
  compound: 'nn',
  'nmod:desc': 'nn',
  nummod: 'num',
  'nmod:poss': 'poss',
  'acl:relcl': 'rcmod',
  'advcl:relcl': 'rcmod',
  'nsubj:pass': 'nsubjpass',
  'nsubj:outer': 'nsubj',
  'aux:pass': 'auxpass',
  'compound:prt': 'prt',
  'obl:unmarked': 'tmod',
  'nmod:unmarked': 'tmod',
  fixed: 'mwe',
  'det:predet': 'det',
  'cc:preconj': 'cc',
  obl: 'pobj',
  nmod: 'pobj',
  'obl:agent': 'pobj',
  case: 'prep',
  flat: 'nn',
};

/** The label that each word of a Universal Dependencies tree would have in the Stanford scheme, where function words head. */
export function hintsOfTree({ tags, heads, relations }: Sentence): string[] {
  const dependents = dependentsOf(heads);
  const hints = relations.map((relation, word) =>
    tags[word].xpos === 'TO' ? 'aux' : tags[word].xpos === 'POS' ? 'ps' : (RENAMED[relation] ?? relation),
  );
  relations.forEach((relation, word) => {
    const find = (name: string) =>
      dependents[word].find((dependent) => relations[dependent].startsWith(name) && tags[dependent].xpos !== 'POS');
    const [copula, preposition, marker] = [find('cop'), find('case'), find('mark')];
    const verb = tags[copula ?? word].xpos;
    if ((relation === 'acl' || relation === 'advcl') && find('nsubj') === undefined) {
      if (marker === undefined) hints[word] = /^VB[GN]$/.test(verb) ? 'partmod' : hints[word];
      else if (tags[marker].xpos === 'TO') hints[word] = 'xcomp';
      else if (verb === 'VBG') [hints[word], hints[marker]] = ['pcomp', 'prep'];
    } else if (relation === 'acl') hints[word] = 'ccomp';
    if (copula !== undefined)
      [hints[copula], hints[word]] = [hints[word], tags[word].upos === 'ADJ' ? 'acomp' : 'attr'];
    if (preposition !== undefined)
      [hints[preposition], hints[word]] = [relation === 'conj' && copula === undefined ? 'conj' : 'prep', 'pobj'];
    // The last part of a name is its head there, and the first here.
    const lastName = dependents[word].findLast((dependent) => relations[dependent] === 'flat');
    if (lastName !== undefined) [hints[lastName], hints[word]] = [hints[word], 'nn'];
  });
  const isHyphen = (word: number) => tags[word]?.xpos === 'HYPH';
  return hints.map((hint, word) => (isHyphen(word) || isHyphen(word + 1) ? NO_HINT : hint));
}
