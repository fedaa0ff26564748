import { hashText, mix } from '../learn/hash.ts';
import { Templates } from '../learn/templates.ts';
import type { Weights } from '../learn/weights.ts';
import { distanceClass, FIELD, type ParserInput } from './parser-features.ts';
import { dependentsOf, type Tag } from './sentence.ts';
import type { Choose } from './tagger.ts';

export interface LabellerModel {
  relations: string[];
  /** The relations seen for each `arcKind`, with those of every arc under the empty key. */
  candidates: Record<string, number[]>;
  weights: Weights;
}

// d: the dependent, h: its head, g: the head's head, first: its first dependent that is not punctuation,
// before and after: its neighbouring sisters. `inner` and `outer` sum up the relations under d and, so far, under h.
const templates = new Templates(`
  side+d.t side+d.w side+d.f side+h.t+d.t side+h.w+d.u side+h.t+d.w h.w+d.w side+h.f+d.u side+h.c+d.c
  distance+h.t+d.t first.x+h.u+d.t first.w+h.w first.w+d.w first.x+d.f+h.u first.x+h.f+d.u
  inner+side+h.u+d.u inner+side+d.t inner+h.w outer+side+h.t+d.u outer+side+d.x outer+h.w+d.u inner+outer+side+d.u
  before.x+h.t+d.t+side after.x+h.t+d.t+side after.x+after2.x+h.t+d.u after.t+h.w+d.u previousRelation+h.u+d.t+side
  g.u+h.t+d.t+side g.w+h.u+d.u h.shape+d.shape+side+d.u edge.x+h.u+d.t next.x+d.x+side previous.x+d.x+side
  laterSisters+h.u+d.t laterSisters+first.x+d.u`);

const NAMES = ['d', 'h', 'g', 'first', 'before', 'after', 'after2', 'edge', 'next', 'previous'];
const positions = NAMES.map((name) => templates.slotsOf(name, ['w', 't', 'u', 'f', 'c', 'x', 'shape']));
const slots = templates.slotsOf('', ['side', 'distance', 'inner', 'outer', 'previousRelation', 'laterSisters']);

export const arcKind = (tags: Tag[], head: number, dependent: number): string =>
  `${tags[dependent].upos}${dependent < head ? '<' : '>'}`;

const STRUCTURAL = /^(?:nsubj|csubj|obj|iobj|case|mark|cc|cop|aux|det|expl|ccomp|xcomp)/;

/** Names each arc of a tree, from the leaves up, so that an arc is labelled knowing the labels below it. */
export function labelArcs(model: LabellerModel, input: ParserInput, tags: Tag[], heads: number[], choose: Choose) {
  const dependents = dependentsOf(heads);
  const relations = heads.map(() => 'root');
  const summary = heads.map(() => 0);
  const starts = heads.map((_, index) => index);

  const visit = (head: number): void => {
    const sisters = dependents[head];
    for (const dependent of sisters) visit(dependent);
    let previousRelation = -1;
    sisters.forEach((dependent, place) => {
      starts[head] = Math.min(starts[head], starts[dependent]);
      const candidates = model.candidates[arcKind(tags, head, dependent)] ?? model.candidates[''];
      let label = candidates[0];
      if (candidates.length > 1) {
        const first = dependents[dependent].find((child) => tags[child].upos !== 'PUNCT') ?? -1;
        const nearby = [sisters[place - 1] ?? -1, sisters[place + 1] ?? -1, sisters[place + 2] ?? -1];
        placeTokens(input, [
          dependent,
          head,
          heads[head],
          first,
          ...nearby,
          starts[dependent],
          dependent + 1,
          dependent - 1,
        ]);
        let later = 0;
        for (let i = place + 1; i < sisters.length; i++)
          later |= input.tagBits[sisters[i]] << (sisters[i] < head ? 0 : 10);
        templates.set(slots.side, Number(dependent < head));
        templates.set(slots.distance, mix(distanceClass(Math.abs(head - dependent)), Number(dependent < head)));
        templates.set(slots.inner, summary[dependent]);
        templates.set(slots.outer, summary[head]);
        templates.set(slots.previousRelation, previousRelation);
        templates.set(slots.laterSisters, later);
        label = choose(templates.extract(), candidates, dependent);
      }
      const relation = (relations[dependent] = model.relations[label]);
      if (STRUCTURAL.test(relation)) summary[head] |= 1 << (hashText(relation) >>> 27);
      previousRelation = label;
    });
  };
  visit(heads.indexOf(-1));
  return relations;
}

function placeTokens(input: ParserInput, tokens: number[]): void {
  tokens.forEach((token, index) => {
    const slot = positions[index];
    templates.set(slot.w, input.field(token, FIELD.word));
    templates.set(slot.t, input.field(token, FIELD.tag));
    templates.set(slot.x, input.field(token, FIELD.functionWord));
    if (index > 2) return;
    templates.set(slot.u, input.field(token, FIELD.universal));
    templates.set(slot.f, input.field(token, FIELD.fine));
    templates.set(slot.c, input.field(token, FIELD.coarse));
    templates.set(slot.shape, input.field(token, FIELD.shape));
  });
}
