import { Templates } from '../learn/templates.ts';
import { bestClass, type Weights } from '../learn/weights.ts';
import type { Tag } from './sentence.ts';
import { type Word, wordAt } from './words.ts';

export interface TaggerModel {
  tags: Tag[];
  /** Lists of tags. The first is for words that the treebank has seldom seen. */
  tagLists: number[][];
  /** For each row of the lexicon, the list that holds its possible tags. */
  listOfRow: Uint16Array;
  /** One left-to-right pass each. The second sees the first's tags to the right. */
  passes: Weights[];
}

const templates = new Templates(`
  bias w.hash w.hash+w.shape w.shape+first w.fine w.coarse+w.shape w.class w.class+w.shape+first
  prefix1 prefix2 prefix3 suffix1 suffix2 suffix3+w.shape suffix4 w.shape+mostlyCapitals
  l1.hash l2.hash r1.hash r2.hash l1.fine r1.fine r1.class r1.class+r2.class l1.shape+w.shape+r1.shape
  l1.hash+w.hash w.hash+r1.hash w.hash+r1.coarse w.class+r1.hash w.class+l1.hash w.class+r1.class
  l1.tag l1.tag+l2.tag l1.tag+w.hash l1.tag+w.class+r1.class l1.tag+suffix2 l1.tag+l2.hash+w.class
  r1.tag+r2.tag l1.tag+r1.tag+w.class w.hash+r1.tag+r2.tag w.class+r1.tag+r2.tag+r3.tag
  w.class+verbBefore+l1.tag w.class+verbBefore+verbAfter w.hash+verbAfter w.class+verbWordBefore`);

const slots = templates.slotsOf('', [
  'first',
  'mostlyCapitals',
  'verbBefore',
  'verbWordBefore',
  'verbAfter',
  'prefix1',
  'prefix2',
  'prefix3',
  'suffix1',
  'suffix2',
  'suffix3',
  'suffix4',
]);
const window = Object.entries({ l2: -2, l1: -1, w: 0, r1: 1, r2: 2, r3: 3 }).map(([name, offset]) => ({
  offset,
  slot: templates.slotsOf(name, ['hash', 'shape', 'fine', 'coarse', 'class', 'tag']),
}));

/** Picks a class. Training passes one that also learns from the right answer. */
export type Choose = (features: Int32Array, candidates: readonly number[], index: number) => number;

export const chooseWith =
  (weights: Weights): Choose =>
  (features, candidates) =>
    bestClass(weights, features, candidates);

/** One pass that overwrites `tags` left to right. Tags not yet known are -1. */
export function tagPass(model: TaggerModel, words: Word[], tags: number[], choose: Choose): void {
  const isVerb = (tag: number) => tag >= 0 && (model.tags[tag].upos === 'VERB' || model.tags[tag].upos === 'AUX');
  const capitals = words.filter((word) => word.capital).length;
  templates.set(slots.mostlyCapitals, capitals === 0 ? 0 : capitals * 5 > words.length * 3 ? 2 : 1);
  let verbBefore = -1;
  let verbAfter = 0;
  words.forEach((word, index) => {
    if (index > 0 && isVerb(tags[index - 1])) verbBefore = index - 1;
    const candidates = model.tagLists[model.listOfRow[word.row]];
    if (candidates.length === 1) {
      tags[index] = candidates[0];
      return;
    }
    while (verbAfter < words.length && (verbAfter <= index || !isVerb(tags[verbAfter]))) verbAfter++;
    for (const { offset, slot } of window) {
      const at = index + offset;
      const neighbour = wordAt(words, at);
      templates.set(slot.hash, neighbour.hash);
      templates.set(slot.shape, neighbour.shape);
      templates.set(slot.fine, neighbour.fine);
      templates.set(slot.coarse, neighbour.coarse);
      templates.set(slot.class, neighbour.tagClass);
      templates.set(slot.tag, at >= 0 && at < words.length ? tags[at] : -2);
    }
    templates.set(slots.first, Number(index === 0 || words[index - 1].form === '"'));
    templates.set(slots.verbBefore, verbBefore < 0 ? -1 : tags[verbBefore]);
    templates.set(slots.verbWordBefore, wordAt(words, verbBefore).hash);
    templates.set(slots.verbAfter, verbAfter < words.length ? tags[verbAfter] : -1);
    templates.set(slots.prefix1, word.prefixes[0]);
    templates.set(slots.prefix2, word.prefixes[1]);
    templates.set(slots.prefix3, word.prefixes[2]);
    templates.set(slots.suffix1, word.suffixes[0]);
    templates.set(slots.suffix2, word.suffixes[1]);
    templates.set(slots.suffix3, word.suffixes[2]);
    templates.set(slots.suffix4, word.suffixes[3]);
    tags[index] = choose(templates.extract(), candidates, index);
  });
}

/** Indexes into `model.tags`. */
export function tagWords(model: TaggerModel, words: Word[]): number[] {
  const tags = words.map(() => -1);
  for (const weights of model.passes) tagPass(model, words, tags, chooseWith(weights));
  return tags;
}
