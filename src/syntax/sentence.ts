import { single, type Span } from '../base/span.ts';
import type { Token } from '../text/token.ts';

export interface Tag {
  /** The Universal Dependencies part of speech, such as NOUN. */
  upos: string;
  /** The treebank's own tag, such as NNS. */
  xpos: string;
}

/** A sentence with its dependency tree. The arrays run parallel to `tokens`. */
export interface Sentence {
  text: string;
  tokens: Token[];
  tags: Tag[];
  /** The index of each token's head; -1 for the root. */
  heads: number[];
  relations: string[];
}

/** Each token's dependents, left to right. */
export function dependentsOf(heads: readonly number[]): number[][] {
  const dependents = heads.map((): number[] => []);
  heads.forEach((head, index) => head >= 0 && dependents[head].push(index));
  return dependents;
}

/** The tokens that each token's phrase stretches over. */
export function extentsOf(heads: readonly number[]): Span[] {
  const extents = heads.map((_, token) => single(token));
  heads.forEach((head, token) => {
    for (let above = head; above >= 0; above = heads[above]) {
      extents[above].start = Math.min(extents[above].start, token);
      extents[above].end = Math.max(extents[above].end, token + 1);
    }
  });
  return extents;
}

/** `nsubj:pass` → `nsubj`. */
export function baseRelation(relation: string): string {
  const colon = relation.indexOf(':');
  return colon < 0 ? relation : relation.slice(0, colon);
}

function dominates(heads: readonly number[], ancestor: number, index: number): boolean {
  while (index >= 0 && index !== ancestor) index = heads[index];
  return index === ancestor;
}

/** Lifts each crossing arc to its head's head, shortest first, until every phrase is one stretch of words. */
export function projectivize(original: readonly number[]): number[] {
  const heads = [...original];
  for (;;) {
    let shortest = -1;
    const length = (index: number) => Math.abs(heads[index] - index);
    heads.forEach((head, index) => {
      if (head < 0 || (shortest >= 0 && length(index) >= length(shortest))) return;
      for (let between = Math.min(head, index) + 1; between < Math.max(head, index); between++) {
        if (!dominates(heads, head, between)) shortest = index;
      }
    });
    if (shortest < 0) return heads;
    heads[shortest] = heads[heads[shortest]];
  }
}

/** One sentence from two parts that were parsed apart. The first is set beside the second's root. */
export function withPreamble(preamble: Sentence, body: Sentence): Sentence {
  const shift = preamble.tokens.length;
  const root = shift + body.heads.indexOf(-1);
  return {
    text: body.text,
    tokens: [...preamble.tokens, ...body.tokens],
    tags: [...preamble.tags, ...body.tags],
    heads: [
      ...preamble.heads.map((head) => (head < 0 ? root : head)),
      ...body.heads.map((head) => (head < 0 ? head : head + shift)),
    ],
    relations: [
      ...preamble.relations.map((relation) => (relation === 'root' ? 'parataxis' : relation)),
      ...body.relations,
    ],
  };
}
