import { wordSet } from '../base/collections.ts';
import type { Sentence, Tag } from './sentence.ts';
import type { Bracket } from './tree.ts';

/** A child of a phrase, with the word that heads it. */
interface Part {
  category: string;
  functions: string[];
  head: number;
  isWord: boolean;
  start: number;
}

const NOMINAL = wordSet('NP NML NX NAC WHNP QP');
const CLAUSE = wordSet('S SQ SINV SBARQ IP');
const SUBCLAUSE = wordSet('SBAR OC SC ADVC ATTC CP TOP RRC');
const BE = wordSet("be is are was were been being am 's 're 'm s ai 是");
const GET = wordSet('get gets got gotten getting');
const TIME = /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|tomorrow|tonight)$/;
const FIXED = wordSet(
  'because+of instead+of such+as rather+than as+well due+to according+to so+that in+order prior+to',
);

/** The kinds of child that can head each phrase, best first. Content words win, as in Universal Dependencies. */
const HEADS: Record<string, string[]> = {
  clause: ['VP', 'PRD', 'S SQ SINV SBARQ IP', 'VERB AUX', 'ADJP', 'SBAR FRAG UCP', 'NP'],
  subclause: ['S SQ SINV SBARQ IP FRAG TOP', 'VP', 'SBAR'],
  VP: ['VP', 'VERB AUX', 'ADJP ADJ', 'NOUN PROPN NP'],
  PP: ['NP WHNP NML S SBAR OC LCP IP UCP', 'ADJP ADVP QP PP WHADVP', 'NOUN PROPN PRON NUM ADJ', 'ADP'],
  ADJP: ['ADJ ADJP', 'VERB', 'NOUN PROPN NML QP NP', 'NUM'],
  ADVP: ['ADV ADVP', 'ADJ ADP'],
  QP: ['SYM', 'NUM', 'NOUN', 'ADJ'],
  nominal: ['NOUN PROPN NML NX SYM', 'NP WHNP SC', 'NUM QP', 'PRON', 'ADJ ADJP', 'VERB', 'DET'],
  other: ['S SQ SINV SBARQ IP VP', 'NP', 'ADJP PP SBAR ADVP', 'NOUN PROPN VERB'],
};
const HEAD_SETS = new Map(Object.entries(HEADS).map(([kind, choices]) => [kind, choices.map(wordSet)]));

function kindOf(category: string): string {
  const plain = category.replace(/^WH/, '');
  if (HEAD_SETS.has(plain)) return plain;
  return CLAUSE.has(plain) ? 'clause' : SUBCLAUSE.has(plain) ? 'subclause' : NOMINAL.has(plain) ? 'nominal' : 'other';
}

/** Gives a bare phrase tree its dependencies, by head rules in the manner of Collins, with UD's choice of heads. */
class Converter {
  readonly heads: number[];
  readonly relations: string[];
  private readonly words: string[];
  private readonly tags: Tag[];
  /** The relations found so far under each word. */
  private readonly under: Set<string>[];

  constructor(words: string[], tags: Tag[]) {
    this.words = words.map((word) => word.toLowerCase().replace('’', "'"));
    this.tags = tags;
    this.heads = words.map(() => -1);
    this.relations = words.map(() => 'root');
    this.under = words.map(() => new Set());
  }

  convert({ category, functions = [], children, start }: Bracket): Part {
    if (children.length === 0) return { category: this.tags[start].upos, functions, head: start, isWord: true, start };
    const parts = children.map((child) => this.convert(child));
    return { category, functions, head: this.joinConjuncts(category, parts), isWord: false, start };
  }

  private attach(dependent: number, head: number, relation: string): void {
    this.heads[dependent] = head;
    this.relations[dependent] = relation;
    this.under[head].add(relation);
  }

  /** Splits a coordination at its conjunctions and commas; the first conjunct heads the rest. */
  private joinConjuncts(category: string, parts: Part[]): number {
    const isConjunction = (part: Part) => part.category === 'CCONJ' || part.category === 'CONJP';
    const isContent = (part: Part) => part.category !== 'PUNCT' && !isConjunction(part);
    const [first, last] = [parts.findIndex(isContent), parts.findLastIndex(isContent)];
    const lastConjunction = parts.findLastIndex((part, i) => i > first && i < last && isConjunction(part));
    if (lastConjunction < 0) return this.joinPhrase(category, parts);

    const isClausal = ['clause', 'VP', 'subclause'].includes(kindOf(category));
    const conjunct = parts.slice(lastConjunction).find((part) => isContent(part) && part.category !== 'ADVP');
    const segments: { links: Part[]; content: Part[] }[] = [{ links: [], content: [] }];
    parts.forEach((part, i) => {
      let segment = segments[segments.length - 1];
      const complete =
        !isClausal || i === lastConjunction || segment.content.some((p) => p.category === conjunct?.category);
      const isLink = isConjunction(part) || /^[,;]$/.test(part.isWord ? this.words[part.head] : '');
      if (isLink && i > first && i <= lastConjunction && segment.content.some(isContent) && complete) {
        segments.push((segment = { links: [], content: [] }));
      }
      (isLink && segments.length > 1 && segment.content.length === 0 ? segment.links : segment.content).push(part);
    });
    const closing = parts.slice(last + 1);
    segments[segments.length - 1].content.length -= closing.length;

    // In "old and new books" the conjuncts are modifiers, and the noun after them is the head.
    const tail = segments[segments.length - 1].content;
    if (
      kindOf(category) === 'nominal' &&
      tail.length > 1 &&
      tail[0].isWord &&
      /^(?:ADJ|NUM)$/.test(parts[lastConjunction - 1].category)
    ) {
      const pair = parts.slice(lastConjunction - 1, parts.indexOf(tail[0]) + 1);
      const joined = { ...pair[0], head: this.joinConjuncts('ADJP', pair) };
      return this.joinConjuncts(category, parts.toSpliced(lastConjunction - 1, pair.length, joined));
    }
    const conjuncts = segments.map(({ links, content }) => {
      const head = this.joinPhrase(category, content);
      for (const link of links) this.attach(link.head, head, isConjunction(link) ? 'cc' : 'punct');
      return head;
    });
    for (const other of conjuncts.slice(1)) this.attach(other, conjuncts[0], 'conj');
    for (const part of closing) this.attach(part.head, conjuncts[0], 'punct');
    return conjuncts[0];
  }

  private findHead(category: string, parts: Part[]): number {
    const kind = kindOf(category);
    if (kind === 'VP' || category === 'SQ' || category === 'SINV') {
      const verb = parts.findIndex((part) => part.isWord && BE.has(this.words[part.head]));
      const predicate = parts.findIndex((part) => part.functions.includes('PRD') || part.category === 'ADJP');
      const existential = this.tags
        .slice(Math.max(0, parts[0].start - 3), parts[0].start)
        .some(({ xpos }) => xpos === 'EX');
      if (verb >= 0 && predicate >= 0 && !existential && !parts.some((part) => part.category === 'VP'))
        return predicate;
    }
    for (const choices of HEAD_SETS.get(kind) as Set<string>[]) {
      const fits = (part: Part) => choices.has(part.category) || (choices.has('PRD') && part.functions.includes('PRD'));
      const isModifier = (part: Part) => part.functions.some((name) => /^(?:ADV|TMP|PRP|VOC)$/.test(name));
      const phrasal = !choices.has('NOUN') && kind !== 'ADJP' && kind !== 'ADVP' && kind !== 'QP';
      const fromLeft = phrasal || kind === 'VP' || kind === 'other';
      let found = fromLeft ? parts.findIndex((part) => fits(part) && !isModifier(part)) : parts.findLastIndex(fits);
      if (found < 0) found = parts.findIndex(fits);
      if (found >= 0) return kind === 'nominal' ? this.startOfName(parts, found) : found;
    }
    return Math.max(
      0,
      parts.findIndex((part) => part.category !== 'PUNCT'),
    );
  }

  /** A bare run of two names is taken for a person, whose first name is the head. */
  private startOfName(parts: Part[], head: number): number {
    const isName = (part?: Part) =>
      part?.category === 'PROPN' && !/\.$|^(?:mr|mrs|ms|dr|president)$/.test(this.words[part.head]);
    const organisation = /^(?:york|states|street|house|university|city|county|inc|corp|co|company|group|court|bank)\b/;
    const isPerson = isName(parts[head]) && isName(parts[head - 1]) && !organisation.test(this.words[parts[head].head]);
    return isPerson && parts.every((part) => part.category !== 'DET') ? head - 1 : head;
  }

  private joinPhrase(category: string, parts: Part[]): number {
    const place = this.findHead(category, parts);
    const { head } = parts[place];
    parts.forEach((part, i) => {
      if (i === place) return;
      const previous = parts[i - 1];
      if (
        i < place &&
        part.isWord &&
        previous?.isWord &&
        FIXED.has(`${this.words[previous.head]}+${this.words[part.head]}`)
      ) {
        return this.attach(part.head, previous.head, 'fixed');
      }
      const governor = part.category === 'PUNCT' ? this.governorOfPunctuation(parts, i, place) : head;
      this.attach(part.head, governor, this.relationOf(category, part, head, i < place, parts.slice(i + 1)));
    });
    return head;
  }

  /** Punctuation hangs from the phrase that it sets off. */
  private governorOfPunctuation(parts: Part[], i: number, place: number): number {
    const word = this.words[parts[i].head];
    const isPhrase = (part?: Part): part is Part => part !== undefined && part.category !== 'PUNCT';
    const before = parts.slice(0, i).findLast(isPhrase);
    const after = parts.slice(i + 1).find(isPhrase);
    const opens = /^(?:``|-LRB-)$/.test(this.tags[parts[i].head].xpos);
    if (!after && /^[.?!]/.test(word)) return parts[place].head;
    const owner = opens
      ? after
      : /^(?:''|-RRB-)$/.test(this.tags[parts[i].head].xpos) || i < place
        ? before
        : (after ?? before);
    const enclosesAll = opens
      ? i === 0 && parts[parts.length - 1].category === 'PUNCT'
      : !after && parts[0].category === 'PUNCT';
    return (owner && !enclosesAll ? owner : parts[place]).head;
  }

  private relationOf(parent: string, part: Part, head: number, before: boolean, later: Part[]): string {
    const { category, functions } = part;
    const [kind, word, { xpos }] = [kindOf(parent), this.words[part.head], this.tags[part.head]];
    const own = this.under[part.head];
    const inNoun = kind === 'nominal' || kind === 'QP';
    const isAdjunct = functions.some((name) => /^(?:ADV|TMP|PRP|LOC|MNR|EXT)$/.test(name));
    const passive = this.under[head].has('aux:pass') ? ':pass' : '';
    if (category === 'PUNCT') return 'punct';
    if (category === 'CCONJ' || category === 'CONJP')
      return /^(?:both|either|neither)$/.test(word) ? 'cc:preconj' : 'cc';
    if (category === 'INTJ' || category === 'LST') return 'discourse';
    if (category === 'PRT' || xpos === 'RP') return 'compound:prt';
    if (xpos === 'EX') return 'expl';
    if (xpos === 'POS') return 'case';
    if (part.isWord && before && (kind === 'PP' || kind === 'subclause') && !/^(?:PRON|DET|ADV)$/.test(category)) {
      return kind === 'PP' && this.tags[head].upos !== 'VERB' ? 'case' : 'mark';
    }
    if (part.isWord && xpos === 'TO') return 'mark';
    if ((category === 'VERB' || category === 'AUX') && (kind === 'VP' || kind === 'clause')) {
      if (this.tags[head].xpos === 'VBN' && !this.under[head].has('aux:pass') && (BE.has(word) || GET.has(word)))
        return 'aux:pass';
      return BE.has(word) && this.tags[head].upos !== 'VERB' && !this.under[head].has('cop') ? 'cop' : 'aux';
    }
    if (/^(?:WH)?ADVP$|^ADV$|^PART$/.test(category)) return 'advmod';
    if (/^(?:WH)?PP$|^LCP$/.test(category))
      return own.has('mark') ? (inNoun ? 'acl' : 'advcl') : inNoun ? 'nmod' : 'obl';
    if (CLAUSE.has(category) || SUBCLAUSE.has(category) || category === 'VP') {
      const hasSubject = own.has('nsubj') || own.has('nsubj:pass') || own.has('expl');
      if (functions.includes('SBJ') || category === 'SC') return 'csubj';
      if (inNoun) return hasSubject || category === 'ATTC' ? 'acl:relcl' : 'acl';
      if (isAdjunct || category === 'ADVC') return 'advcl';
      if (kind === 'clause' && !later.some((next) => next.functions.includes('SBJ') || next.category === 'VP'))
        return 'parataxis';
      return hasSubject || category === 'OC' ? 'ccomp' : before ? 'advcl' : 'xcomp';
    }
    if (category === 'PRN' || category === 'FRAG') return 'parataxis';
    if (inNoun) return this.relationInNoun(part, head, before);
    if (category === 'ADJP' || category === 'ADJ') return before ? 'advmod' : 'xcomp';
    if (!NOMINAL.has(category) && !/^(?:NOUN|PROPN|PRON|NUM|DET)$/.test(category)) return 'dep';
    if (functions.includes('VOC')) return 'vocative';
    if (isAdjunct || TIME.test(word) || kind === 'ADJP' || kind === 'ADVP') return 'obl:unmarked';
    const hasSubject = this.under[head].has(`nsubj${passive}`) || later.some((next) => next.functions.includes('SBJ'));
    if (functions.includes('SBJ') || (before && !hasSubject)) return `nsubj${passive}`;
    if (functions.includes('PRD')) return BE.has(this.words[head]) ? 'nsubj' : 'xcomp';
    return !before && later[0]?.category === 'NP' && later[0].functions.length === 0 ? 'iobj' : 'obj';
  }

  private relationInNoun({ category, head: own, isWord }: Part, head: number, before: boolean): string {
    if (category === 'DET') return this.tags[own].xpos === 'PDT' ? 'det:predet' : 'det';
    if (category === 'PRON' || (before && this.under[own].has('case'))) return before ? 'nmod:poss' : 'nmod';
    if (category === 'NUM' || category === 'QP') return this.tags[head].upos === 'NUM' ? 'compound' : 'nummod';
    if (category === 'ADP' || category === 'SCONJ') return 'advmod';
    if (/^(?:ADJ|ADJP|VERB)$/.test(category)) return 'amod';
    return before ? 'compound' : isWord ? 'flat' : 'appos';
  }
}

export function dependenciesOf(words: string[], tags: Tag[], root: Bracket): Pick<Sentence, 'heads' | 'relations'> {
  const converter = new Converter(words, tags);
  converter.convert(root);
  return { heads: converter.heads, relations: converter.relations };
}
