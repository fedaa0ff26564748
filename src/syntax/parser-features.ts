import { hashText, mix } from '../learn/hash.ts';
import { Templates } from '../learn/templates.ts';
import type { Tag } from './sentence.ts';
import { INITIAL, PUNCTUATION_BIT, type State } from './transitions.ts';
import type { Word } from './words.ts';

// s0, s1, s2: the stack from its top. b0, b1, b2: the tokens to come. l, l2, r, r2: outermost dependents.
// m: marker. rm: the right dependent's marker. w: word, t: tag, u: universal tag, f and c: fine and coarse cluster,
// x: the word if it is a function word, else its tag.
const templates = new Templates(`
  s0.w+s0.t s0.t s0.f s1.w+s1.t s1.t s1.f b0.w+b0.t b0.t b1.w+b1.t
  s0.w+s1.w s0.w+s0.t+s1.t s0.t+s1.w+s1.t s0.t+s1.t s0.f+s1.f s0.c+s1.c+s0.u+s1.u s0.f+s1.t s0.t+s1.f
  s0.w+b0.w s0.t+b0.x s0.w+b0.t s0.t+b0.f s0.f+b0.t s0.c+b0.c
  s0.t+b0.t+b1.t s0.t+b0.x+b1.x s0.t+b0.t+b1.t+b2.t s0.w+b0.t+b1.t s0.t+b0.x+b1.c
  s1.t+s0.t+b0.t s1.x+s0.x+b0.x s1.t+s0.w+b0.t s1.w+s0.t+b0.t s1.t+s0.t+b0.t+b1.t s1.c+s0.c+b0.x
  s2.t+s1.t+s0.t s2.x+s1.x+s0.x s2.t+s1.t+s0.t+b0.t s3.u+s2.u+s1.u+s0.u s2.c+s1.u+s0.c s2.w+s1.u+s0m.w
  s1.t+s0.t+s0l.x s1.t+s0.t+s0r.x s1.t+s0.t+s1l.x s1.t+s0.t+s1r.x
  s1.t+s0.w+s0l.t s1.w+s0.t+s0l.t s1.w+s0.u+s1r.u s1.t+s1r.t+s0.w
  s0.t+s0l.x+s0l2.x s0.t+s0r.t+s0r2.t s1.t+s1l.x+s1l2.x s1.t+s1r.t+s1r2.t
  s1.u+s0.t+s0l.x+s0l2.x s0.t+s0l.x+b0.x s0.t+s0r.x+b0.x
  s1.w+s0m.w s1.f+s0m.w+s0.u s1.t+s0m.w+s0.w s1.u+s0m.w+s0.f s1.c+s0m.w+s0.c s1.w+s0m.w+s0.c
  s1.t+s1m.x+s0.t+s0m.x s1.u+s1rm.x+s0.u+s0m.x s2.t+s1m.x+s1.u+s0m.x s1.w+s1.rightTags+s0m.x s1r.c+s0m.x+s0.c
  s0.t+s0.leftTags s0.t+s0.rightTags+b0.t s1.t+s1.leftTags+s0.t s1.t+s1.rightTags+s0.t s1.t+s0.t+s0.leftTags
  s1.u+s1.leftTags+s0.u+s0.leftTags s0.w+s0.leftTags s0.w+s0.rightTags s1.w+s1.rightTags+s0.u s0.t+s0.leftTags+b0.x
  s1.u+s1.rightTags+s0.u+s0.leftTags s2.u+s2.leftTags+s1.u+s0.u
  distance+s0.t+s1.t distance+s0.w+s1.u distance+s1.w+s0.u distance+s1.u+s0m.x+s0.u
  s1.t+s1end.x+s0start.x+s0.t s1.u+s0start.w+s0.u+b0.x s0.t+s0end.x+b0.x s1start.x+s1.u+s0.u+b0.x
  commas+s1.t+s0.t+b0.u enclosure+s1.u+s0.u+b0.x s0.shape+s1.shape+s0.u+s1.u s0.shape+b0.shape+s0.u+b0.u
  nextVerb+s0.t+s1.t nextVerb+s1.x+s0.u+b0.x nextVerb+s0m.x+s0.u+s1.u nextNoun+s0.t+b0.x s2.x+s1.u+s0.u+b0.x`);

const FIELDS = ['w', 't', 'u', 'f', 'c', 'x', 'shape'] as const;
const WIDTH = FIELDS.length;

/** For one position, the pairs of template slot and field that some template reads. */
function usedFields(position: string): Int32Array {
  const unused = templates.slot('');
  const pairs = FIELDS.map((field, index) => [templates.slot(`${position}.${field}`), index]);
  return Int32Array.from(pairs.filter(([slot]) => slot !== unused).flat());
}

const POSITIONS = [
  's0',
  's1',
  's2',
  's3',
  'b0',
  'b1',
  'b2',
  's0l',
  's0l2',
  's0r',
  's0r2',
  's0m',
  's0start',
  's0end',
] as const;
const MORE_POSITIONS = ['s1l', 's1l2', 's1r', 's1r2', 's1m', 's1rm', 's1start', 's1end'] as const;
const at = Object.fromEntries([...POSITIONS, ...MORE_POSITIONS].map((name) => [name, usedFields(name)])) as Record<
  (typeof POSITIONS | typeof MORE_POSITIONS)[number],
  Int32Array
>;
const [s0, s1, s2] = ['s0', 's1', 's2'].map((name) => templates.slotsOf(name, ['leftTags', 'rightTags']));
const slots = templates.slotsOf('', ['distance', 'commas', 'enclosure', 'nextVerb', 'nextNoun']);

const FUNCTION_TAGS = new Set(['ADP', 'AUX', 'CCONJ', 'SCONJ', 'PART', 'PUNCT', 'PRON', 'DET', 'SYM']);
const TAG_BITS: Record<string, number> = {
  PUNCT: PUNCTUATION_BIT,
  NOUN: 2,
  PROPN: 2,
  PRON: 2,
  VERB: 4,
  AUX: 8,
  ADP: 16,
  SCONJ: 32,
  CCONJ: 64,
  DET: 128,
  PART: 256,
  NUM: 512,
};

/** A tagged sentence as the parser and the labeller read it. */
export class ParserInput {
  readonly length: number;
  readonly tagBits: Int32Array;
  /** `WIDTH` fields for each token, after one row for "no token". */
  private readonly fields: Int32Array;
  private readonly commasBefore: Int32Array;
  /** Before each token: whether a quotation is open, and how many brackets are. */
  private readonly enclosure: Int32Array;
  /** From each token on: the next verb's tag and the next noun's cluster, with what lies before them. */
  private readonly nextVerb: Int32Array;
  private readonly nextNoun: Int32Array;

  constructor(words: Word[], tags: Tag[]) {
    const n = (this.length = words.length);
    // One allocation, since a typed array costs more to create than to fill.
    const memory = new Int32Array((n + 4) * WIDTH + 5 * (n + 1));
    const column = (index: number) => memory.subarray(index * (n + 1), (index + 1) * (n + 1));
    [this.tagBits, this.commasBefore, this.enclosure, this.nextVerb, this.nextNoun] = [0, 1, 2, 3, 4].map(column);
    const fields = (this.fields = memory.subarray(5 * (n + 1)));
    words.forEach(({ hash, fine, coarse, shape, form }, i) => {
      const { upos, xpos } = tags[i];
      const universal = hashText(upos);
      const tag = mix(universal, hashText(xpos));
      const row = (i + 1) * WIDTH;
      fields[row] = hash;
      fields[row + 1] = tag;
      fields[row + 2] = universal;
      fields[row + 3] = fine;
      fields[row + 4] = coarse;
      fields[row + 5] = FUNCTION_TAGS.has(upos) ? hash ^ tag : tag;
      fields[row + 6] = shape;
      this.tagBits[i] = TAG_BITS[upos] ?? 0;
      this.commasBefore[i + 1] = this.commasBefore[i] + Number(upos === 'PUNCT' && ',;:--，；：'.includes(form));
      const brackets = '([（《'.includes(form) ? 2 : ')]）》'.includes(form) ? -2 : 0;
      this.enclosure[i + 1] = (this.enclosure[i] ^ Number(form === '"')) + brackets;
    });
    let [verb, passed, noun] = [0, 0, 0];
    for (let i = n - 1; i >= 0; i--) {
      const bit = this.tagBits[i];
      if (bit & (TAG_BITS.VERB | TAG_BITS.AUX)) [verb, passed] = [fields[(i + 1) * WIDTH + 1], 0];
      else passed |= bit & (PUNCTUATION_BIT | TAG_BITS.NOUN | TAG_BITS.CCONJ | TAG_BITS.SCONJ);
      if (bit === TAG_BITS.NOUN) noun = words[i].coarse;
      this.nextVerb[i] = verb + passed;
      this.nextNoun[i] = noun;
    }
  }

  /** One field of a token, or of "no token" for -1. */
  field(token: number, name: 0 | 1 | 2 | 3 | 4 | 5 | 6): number {
    return this.fields[(token + 1) * WIDTH + name];
  }

  private place(position: Int32Array, token: number): void {
    const row = (token + 1) * WIDTH;
    for (let i = 0; i < position.length; i += 2) templates.set(position[i], this.fields[row + position[i + 1]]);
  }

  features(top: State): Int32Array {
    const second = top.under ?? INITIAL;
    const third = second.under ?? INITIAL;
    const { next } = top;
    this.place(at.s0, top.head);
    this.place(at.s1, second.head);
    this.place(at.s2, third.head);
    this.place(at.s3, (third.under ?? INITIAL).head);
    this.place(at.b0, next);
    this.place(at.b1, next + 1);
    this.place(at.b2, next + 2);
    this.place(at.s0l, top.left);
    this.place(at.s0l2, top.left2);
    this.place(at.s0r, top.right);
    this.place(at.s0r2, top.right2);
    this.place(at.s0m, top.marker);
    this.place(at.s0start, top.start);
    this.place(at.s0end, next - 1);
    this.place(at.s1l, second.left);
    this.place(at.s1l2, second.left2);
    this.place(at.s1r, second.right);
    this.place(at.s1r2, second.right2);
    this.place(at.s1m, second.marker);
    this.place(at.s1rm, second.rightMarker);
    this.place(at.s1start, second.start);
    this.place(at.s1end, second.next - 1);
    templates.set(s0.leftTags, top.leftTags);
    templates.set(s0.rightTags, top.rightTags);
    templates.set(s1.leftTags, second.leftTags);
    templates.set(s1.rightTags, second.rightTags);
    templates.set(s2.leftTags, third.leftTags);
    const [from, to] = [Math.max(second.head, 0), Math.max(top.head, 0)];
    const inside = (token: number) => Number(this.enclosure[token] !== this.enclosure[to]);
    templates.set(slots.distance, distanceClass(to - from));
    templates.set(slots.commas, Math.min(3, this.commasBefore[to] - this.commasBefore[from]));
    templates.set(slots.enclosure, inside(from) + 2 * inside(next) + 4 * inside(Math.max(top.start, 0)));
    templates.set(slots.nextVerb, this.nextVerb[next]);
    templates.set(slots.nextNoun, this.nextNoun[next]);
    return templates.extract();
  }
}

export const FIELD = { word: 0, tag: 1, universal: 2, fine: 3, coarse: 4, functionWord: 5, shape: 6 } as const;

export const distanceClass = (distance: number): number =>
  distance < 5 ? distance : distance < 8 ? 5 : distance < 14 ? 6 : 7;
