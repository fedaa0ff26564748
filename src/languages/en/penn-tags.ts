import { wordSet } from '../../base/collections.ts';

const TAGS_OF = {
  NOUN: 'NN NNS',
  PROPN: 'NNP NNPS ADD',
  VERB: 'VB VBD VBG VBN VBP VBZ',
  AUX: 'MD',
  ADJ: 'JJ JJR JJS AFX',
  ADV: 'RB RBR RBS WRB',
  PRON: 'PRP PRP$ WP WP$ WDT EX',
  DET: 'DT PDT',
  ADP: 'IN RP',
  PART: 'TO POS',
  CCONJ: 'CC',
  NUM: 'CD LS',
  INTJ: 'UH',
  SYM: 'SYM $ #',
  PUNCT: ". , : `` '' -LRB- -RRB- HYPH NFP",
  X: 'FW GW XX',
};

/** The usual universal part of speech of each Penn Treebank tag. */
export const PENN_TAGS = new Map(
  Object.entries(TAGS_OF).flatMap(([upos, tags]) => [...wordSet(tags)].map((tag): [string, string] => [tag, upos])),
);
