import { hashText } from '../learn/hash.ts';
import { Templates } from '../learn/templates.ts';
import { extentsOf, type Sentence } from '../syntax/sentence.ts';
import { type Word, wordAt } from '../syntax/words.ts';

// marker: the preposition or conjunction that opens the word's phrase. branch: the root's dependent above the word.
// part: the stretch between two commas that the word stands in. before, after: the words that meet if its phrase goes.
const DESCRIPTION = `
  word head.word+relation fine coarse+relation tag+shape relation+tag+head.tag marker+relation+side+head.universal
  relation+head.relation+side depth+size position+length toEnd+commas distance+relation+side
  branch.relation+branch.side+branch.marker enclosed+repeated+frequency closed+relation affix
  previous.tag+tag+next.tag previous.word+word word+next.word part.first part.last part.place+part.count
  part.size+part.side+returns before.word+after.tag before.tag+after.tag+relation before.fine+marker+relation
  head.word+marker after.word+relation`;
const templates = new Templates(DESCRIPTION);
export const FEATURES_PER_WORD = templates.count;
/** Which features name open-class words. A model that must carry across sources can leave them out more often. */
export const IS_LEXICAL = DESCRIPTION.trim()
  .split(/\s+/)
  .map((template) => /word|first|last/.test(template));

const own = templates.slotsOf('', [
  'word',
  'fine',
  'coarse',
  'tag',
  'shape',
  'relation',
  'marker',
  'side',
  'depth',
  'size',
  'position',
  'length',
  'toEnd',
  'commas',
  'distance',
  'enclosed',
  'repeated',
  'frequency',
  'closed',
  'affix',
  'returns',
]);
const [ofPrevious, ofNext, ofBefore, ofAfter] = ['previous', 'next', 'before', 'after'].map((prefix) =>
  templates.slotsOf(prefix, ['word', 'tag', 'fine']),
);
const ofPart = templates.slotsOf('part', ['first', 'last', 'place', 'count', 'size', 'side']);
const ofHead = templates.slotsOf('head', ['word', 'tag', 'universal', 'relation']);
const ofBranch = templates.slotsOf('branch', ['relation', 'side', 'marker']);

const MARKING = new Set(['case', 'mark', 'cc', 'mark:rel']);
const OPEN_CLASS = new Set(['NOUN', 'PROPN', 'VERB', 'ADJ', 'NUM', 'X']);
const isComma = (form: string) => form === ',' || form === '，';
const distanceClass = (distance: number) => (distance < 5 ? distance : distance < 8 ? 5 : distance < 14 ? 6 : 7);
const logClass = (count: number) => Math.round(2 * Math.log2(count + 1));

/** The hashed features of each word in turn, as non-negative 30-bit numbers. */
export function wordFeatures({ tags, heads, relations }: Sentence, words: Word[]): Int32Array {
  const n = words.length;
  const [markers, depths, branches] = [0, 0, 0].map((value) => heads.map(() => value));
  heads.forEach((head, index) => {
    if (head >= 0 && MARKING.has(relations[index])) markers[head] = words[index].hash;
    branches[index] = index;
    for (let above = head; above >= 0; above = heads[above]) {
      depths[index]++;
      if (heads[above] >= 0) branches[index] = above;
    }
  });
  const relationHashes = relations.map((relation) => hashText(relation));
  const tagHashes = tags.map(({ upos, xpos }) => hashText(upos) ^ hashText(xpos));
  const features = new Int32Array(n * FEATURES_PER_WORD);
  const seen = new Set<number>();
  const lastPlaces = new Map(words.map(({ hash }, index) => [hash, index]));
  const partEnds = words.flatMap(({ form }, index) => (index === n - 1 || isComma(form) ? index : []));
  const extents = extentsOf(heads);
  const setNeighbour = (slots: typeof ofNext, index: number) => {
    const { hash, fine } = wordAt(words, index);
    templates.set(slots.word, hash);
    templates.set(slots.fine, fine);
    templates.set(slots.tag, tagHashes[index] ?? 0);
  };
  const root = heads.indexOf(-1);
  let [commas, enclosed, part] = [0, 0, 0];
  words.forEach((word, index) => {
    const head = heads[index] < 0 ? index : heads[index];
    const branch = branches[index];
    if (isComma(word.form)) commas++;
    if (index > partEnds[part]) part++;
    const [start, end] = [(partEnds[part - 1] ?? -1) + 1, partEnds[part]];
    if (word.form === '"') enclosed ^= 1;
    if ('()（）《》'.includes(word.form)) enclosed ^= 2;
    templates.set(own.word, word.hash);
    templates.set(own.fine, word.fine);
    templates.set(own.coarse, word.coarse);
    templates.set(own.shape, word.shape);
    templates.set(own.tag, tagHashes[index]);
    templates.set(own.closed, OPEN_CLASS.has(tags[index].upos) ? word.tagClass : word.hash);
    // A Chinese word's last character is its cluster already.
    templates.set(own.affix, word.form >= '\u2e80' ? word.prefixes[0] : word.suffixes[2]);
    templates.set(own.relation, relationHashes[index]);
    templates.set(own.marker, markers[index]);
    templates.set(own.side, Math.sign(index - head));
    templates.set(own.depth, Math.min(depths[index], 7));
    templates.set(own.size, logClass(extents[index].end - extents[index].start));
    templates.set(own.position, logClass(index));
    templates.set(own.length, logClass(n));
    templates.set(own.toEnd, logClass(n - 1 - index));
    templates.set(own.commas, Math.min(commas, 4));
    templates.set(own.distance, distanceClass(Math.abs(index - head)));
    templates.set(own.enclosed, enclosed);
    templates.set(own.repeated, Number(seen.has(word.hash)));
    templates.set(own.frequency, word.frequency);
    templates.set(ofHead.word, words[head].hash);
    templates.set(ofHead.tag, tagHashes[head]);
    templates.set(ofHead.universal, hashText(tags[head].upos));
    templates.set(ofHead.relation, relationHashes[head]);
    templates.set(ofBranch.relation, relationHashes[branch]);
    templates.set(ofBranch.side, Math.sign(branch - heads[branch]));
    templates.set(ofBranch.marker, markers[branch]);
    templates.set(own.returns, Number(lastPlaces.get(word.hash) !== index));
    setNeighbour(ofPrevious, index - 1);
    setNeighbour(ofNext, index + 1);
    setNeighbour(ofBefore, extents[index].start - 1);
    setNeighbour(ofAfter, extents[index].end);
    templates.set(ofPart.first, words[start].hash);
    templates.set(ofPart.last, words[Math.max(start, end - 1)].hash);
    templates.set(ofPart.place, Math.min(part, 5));
    templates.set(ofPart.count, Math.min(partEnds.length, 6));
    templates.set(ofPart.size, logClass(end - start));
    templates.set(ofPart.side, Number(root >= start) + Number(root > end));
    const found = templates.extract();
    for (let i = 0; i < found.length; i++) features[index * FEATURES_PER_WORD + i] = found[i] >>> 2;
    seen.add(word.hash);
  });
  return features;
}
