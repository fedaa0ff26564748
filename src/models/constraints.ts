import { InputError } from '../base/errors.ts';
import { covers, holds, hull, single, someIn, type Span, spanOf } from '../base/span.ts';
import type { Edits, NodeLabel } from '../rules/labels.ts';
import type { CutVerdict } from '../rules/rule.ts';
import { FREE, IN, OUT, type Problem, type Root, type SpanRule } from '../solvers/problem.ts';
import { isLeaf, type Node, type Parse, pathToRoot, textOf } from '../syntax/tree.ts';
import type { Word } from '../syntax/words.ts';
import { isDerived, type Marks } from '../text/marks.ts';

/** Which constraints a model obeys. The user's own labels and pins hold in every model. */
export interface Reading {
  /**
   * `nested`: a 1 is kept whenever its parent is. `paper`: every word under a 2 is free.
   * `trunk`: exactly the words under 1s alone are kept. `none`: the rules' labels are ignored.
   */
  labels: 'nested' | 'paper' | 'trunk' | 'none';
  /** The first paper's constraint 7. */
  introducers: boolean;
  /** Which of the clauses that the rules would let stand in for the sentence may do so. Default: none. */
  promotes?: (clause: Node, parse: Parse, words: Word[]) => boolean;
  /** Answers the rules that ask about `cut`. */
  judge?: (node: Node, parse: Parse, words: Word[]) => CutVerdict | undefined;
}

export interface ConstraintInput {
  parse: Parse;
  marks: Marks;
  labels: NodeLabel[];
  edits: Edits;
  promotable: Node[];
}

export type Constraints = Pick<Problem, 'fixed' | 'rules' | 'roots'> & {
  /** The separators and quotation marks that are no longer left to the output step. */
  manual: number[];
};

const INTRODUCED = new Set(['PP', 'SBAR', 'ADVC', 'OC', 'SC', 'ATTC']);

const CORE = /^(?:head|nsubj|obj|ccomp|xcomp)/;

/** Turns labels, pins and the shape of the text into fixed tokens and span rules. */
class ConstraintBuilder {
  readonly fixed: Int8Array;
  readonly rules: SpanRule[] = [];
  readonly manual: number[] = [];
  /** The rules that the user asked for, which no promotion lifts. */
  private readonly usersOwn = new Set<SpanRule>();
  private readonly input: ConstraintInput;
  private readonly reading: Reading;
  private readonly nodes: Node[];
  private readonly labels: number[];

  constructor(input: ConstraintInput, reading: Reading) {
    this.input = input;
    this.reading = reading;
    this.nodes = input.parse.nodes;
    this.fixed = new Int8Array(input.parse.tokens.length);
    this.labels = input.labels.map(({ label, byUser }) => (byUser || reading.labels !== 'none' ? label : 2));
  }

  private quoted(span: Span): string {
    return `“${textOf(this.input.parse, span)}”`;
  }

  private wholeWord(token: number): Span {
    return this.input.marks.compounds.find((compound) => holds(compound, token)) ?? single(token);
  }

  private isOut(span: Span): boolean {
    return !someIn(span, (token) => this.fixed[token] !== OUT);
  }

  fixTokens(): void {
    const { parse, marks, labels, edits } = this.input;
    const { fixed, nodes } = this;
    const drop = ({ start, end }: Span) => fixed.fill(OUT, this.wholeWord(start).start, this.wholeWord(end - 1).end);
    for (const token of edits.struck) drop(single(token));
    for (const node of nodes) if (labels[node.id].byUser && this.labels[node.id] === 0) drop(node);
    for (const node of nodes) {
      if (labels[node.id].byUser && this.labels[node.id] === 1 && this.isOut(node) && !this.isUnderUsersZero(node)) {
        throw new InputError(
          `${this.quoted(node)} is labelled 1, but all of it is struck out or labelled 0. Change one of the two.`,
        );
      }
    }
    const clash = edits.pinned.find((token) => fixed[token] === OUT);
    if (clash !== undefined) {
      throw new InputError(
        `${this.quoted(this.wholeWord(clash))} is to be kept, but is also struck out or under a label 0. Change one of the two.`,
      );
    }
    for (const node of nodes) if (this.labels[node.id] === 0) drop(node);
    if (this.reading.labels === 'nested') {
      // "in the" is no use without "park", so a phrase goes with its head word.
      const headless = nodes.filter(
        (node) => node.head !== nodes[0].head && fixed[node.head] === OUT && !isDerived(marks.kinds[node.head]),
      );
      for (const node of headless) drop(node);
    }
    for (const node of nodes) {
      if (!isLeaf(node) || !isDerived(marks.kinds[node.start])) continue;
      if (
        this.labels[node.id] === 0 ||
        labels[node.id].byUser ||
        edits.pinned.includes(node.start) ||
        edits.struck.includes(node.start)
      ) {
        this.manual.push(node.start);
      }
    }
    marks.kinds.forEach((kind, token) => isDerived(kind) && !this.manual.includes(token) && (fixed[token] = OUT));
    const stop = marks.kinds.indexOf('final');
    if (edits.keepsStop && fixed[stop] === FREE) fixed[stop] = IN;
    for (const token of edits.pinned) fixed.fill(IN, this.wholeWord(token).start, this.wholeWord(token).end);
    if (!parse.tokens.some((_, token) => marks.kinds[token] === 'word' && fixed[token] !== OUT)) {
      throw new InputError('Every word is struck out or labelled 0. Leave at least one.');
    }
  }

  private isUnderUsersZero(node: Node): boolean {
    return pathToRoot(this.nodes, node.id).some(({ id }) => this.input.labels[id].byUser && this.labels[id] === 0);
  }

  /** A rule that the user has made impossible lapses. */
  private tie(when: Span, keep: Span, byUser = false): void {
    if (covers(keep, when) || this.isOut(keep)) return;
    const rule = { when: spanOf(when), keep: spanOf(keep) };
    this.rules.push(rule);
    if (byUser) this.usersOwn.add(rule);
  }

  tieText(): void {
    const { kinds, compounds, brackets } = this.input.marks;
    this.tie(this.nodes[0], { start: kinds.indexOf('word'), end: kinds.lastIndexOf('word') + 1 }, true);
    for (const compound of compounds)
      for (let token = compound.start; token < compound.end; token++) this.tie(compound, single(token), true);
    for (const { start, end } of brackets) {
      const inside = { start: start + 1, end: end - 1 };
      const marks = [start, end - 1];
      // Brackets go together, and never stand empty.
      if (this.isOut(inside) || marks.some((mark) => this.fixed[mark] === OUT)) {
        for (const mark of marks) if (this.fixed[mark] === FREE) this.fixed[mark] = OUT;
      }
      for (const keep of [single(start), inside, single(end - 1)]) this.tie({ start, end }, keep);
    }
  }

  tieLabels(): void {
    const { parse, labels, marks } = this.input;
    const nested = this.reading.labels === 'nested';
    for (const node of this.nodes.slice(1)) {
      const parent = this.nodes[node.parent];
      const { byUser } = labels[node.id];
      const isBracket = isLeaf(node) && (marks.kinds[node.start] === 'open' || marks.kinds[node.start] === 'close');
      if (!byUser && (!nested || isBracket)) continue;
      // In an imported tree, "and" is the sister of the phrase that it belongs to.
      const governor = parse.heads[node.head];
      const belongsElsewhere = node.role !== 'head' && node.role !== 'punct' && governor !== parent.head;
      const sister = belongsElsewhere
        ? parent.children.map((id) => this.nodes[id]).find((other) => other.head === governor)
        : undefined;
      if (sister) this.tie(hull(node, sister), sister);
      if (this.labels[node.id] === 1 && (this.reading.labels !== 'paper' || !byUser))
        this.tie(sister ? hull(node, sister) : parent, node, byUser);
    }
    if (nested) this.nodes.forEach((node) => this.tieList(node));
  }

  /** "A, B and C" can lose B, or B and C, but "A, B" is no list. */
  private tieList({ children }: Node): void {
    const { heads, relations } = this.input.parse;
    const conjuncts = children.map((id) => this.nodes[id]).filter(({ role }) => role === 'conj');
    const hasConjunction = ({ head }: Node) =>
      relations.some((relation, token) => relation === 'cc' && heads[token] === head);
    conjuncts.forEach((conjunct, place) => {
      const closing = hasConjunction(conjunct) ? undefined : conjuncts.slice(place).find(hasConjunction);
      if (closing) this.tie(hull(conjunct, closing), closing);
    });
  }

  tieIntroducers(): void {
    for (const node of this.nodes) {
      const introducer = this.nodes[node.children[0]];
      if (!INTRODUCED.has(node.category) || node.children.length < 2 || introducer.role === 'head') continue;
      this.tie(node, introducer);
      this.tie(node, { start: introducer.end, end: node.end });
    }
  }

  /** Whether each token has only 1s above it, or with `coreToo`, only 1s and the undecided core of a clause. */
  private trunk(coreToo = false): boolean[] {
    const inTrunk = [true];
    const tokens: boolean[] = [];
    for (const node of this.nodes) {
      const label = this.labels[node.id];
      if (node.id > 0)
        inTrunk[node.id] = inTrunk[node.parent] && (label === 1 || (coreToo && label === 2 && CORE.test(node.role)));
      if (isLeaf(node)) tokens[node.start] = inTrunk[node.id];
    }
    return tokens;
  }

  fixTrunk(): void {
    const { kinds } = this.input.marks;
    let trunk = this.trunk();
    // Rules that leave even heads to the solver, as the Chinese ones do, would give the trunk model nothing to keep.
    if (this.reading.labels === 'trunk' && !trunk[this.nodes[0].head]) trunk = this.trunk(true);
    kinds.forEach((kind, token) => {
      if (this.fixed[token] !== FREE || kind === 'open' || kind === 'close') return;
      if (someIn(this.wholeWord(token), (part) => trunk[part])) this.fixed[token] = IN;
      else if (this.reading.labels === 'trunk') this.fixed[token] = OUT;
    });
  }

  roots(): Root[] {
    const { marks, promotable } = this.input;
    const roots = promotable.flatMap((clause): Root[] => {
      const isOutside = (token: number) => !holds(clause, token) && marks.kinds[token] !== 'final';
      if (this.fixed.some((state, token) => state === IN && isOutside(token))) return [];
      const lapses = (rule: SpanRule) => !this.usersOwn.has(rule) && !someIn(rule.keep, (token) => !isOutside(token));
      const lifted = this.rules.flatMap((rule, index) => (lapses(rule) ? index : []));
      return [{ fixed: this.fixed.map((_, token) => (isOutside(token) ? OUT : FREE)), lifted }];
    });
    return roots.length ? [{ fixed: new Int8Array(this.fixed.length), lifted: [] }, ...roots] : [];
  }
}

export function buildConstraints(input: ConstraintInput, reading: Reading): Constraints {
  const builder = new ConstraintBuilder(input, reading);
  builder.fixTokens();
  if (reading.labels === 'trunk' || reading.labels === 'paper') builder.fixTrunk();
  builder.tieText();
  if (reading.labels !== 'trunk') builder.tieLabels();
  if (reading.introducers) builder.tieIntroducers();
  return { fixed: builder.fixed, rules: builder.rules, roots: builder.roots(), manual: builder.manual };
}
