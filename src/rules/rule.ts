/** 0 deletes a node, 1 keeps it whenever its parent is kept, 2 leaves it to the solver. */
export type Label = 0 | 1 | 2;

export const ATTRIBUTES = {
  role: 'its grammatical function, or head',
  word: 'its head word',
  tag: 'the treebank tag of its head word',
  upos: 'the universal tag of its head word',
  first: 'its first word',
  has: 'any of its words',
  marker: 'the preposition or conjunction of its head word',
  with: 'the function of any dependent of its head word',
  modifier: 'any dependent of its head word',
  function: 'the grammatical function of its head word',
  previous: 'the token before it',
  next: 'the token after it',
  side: 'before, after or next (first after) the head of its parent',
  shape: 'capital, lower or number',
  cut: 'what the learned model expects of cutting it: sound, doubtful or broken',
} as const;
export type Attribute = keyof typeof ATTRIBUTES;

export type CutVerdict = 'sound' | 'doubtful' | 'broken';

export interface Test {
  attribute: Attribute;
  negated: boolean;
  values: Set<string>;
  /** From values that end in `*`. */
  prefixes: string[];
}

export interface NodePattern {
  /** Undefined matches any category. */
  categories?: Set<string>;
  tests: Test[];
}

interface Source {
  /** Counted from 1. */
  line: number;
  text: string;
  /** From the language's default rules, which lie under a file that does not say `standalone`. */
  inherited: boolean;
}

/** `VP -> V NP PP : 1 1 2`. Without labels it is only a production for the grammar parser. */
export interface Production extends Source {
  kind: 'production';
  parent: string;
  children: string[];
  labels?: Label[];
}

/** `NP > PP[marker=of] : 1`, `guard negation: * > *[word=not]` or `promote: VP[word=said] > OC`. */
export interface Pattern extends Source {
  kind: 'pattern' | 'guard' | 'promote';
  parent: NodePattern;
  child: NodePattern;
  label: Label;
  /** A guard's name. */
  name: string;
  /** The guards that stop a promotion. */
  unless: string[];
}

export type Rule = Production | Pattern;

export interface RuleSet {
  /** In order of precedence. */
  rules: Rule[];
  /** `N -> "elephant"`: the categories of each word, for the grammar parser. */
  lexicon: Map<string, string[]>;
  lists: Map<string, string[]>;
}
