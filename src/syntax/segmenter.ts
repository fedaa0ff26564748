import { hashText, mix } from '../learn/hash.ts';
import { Templates } from '../learn/templates.ts';
import { scoreFour, type Weights } from '../learn/weights.ts';
import { ANY_CHARACTER, EMAIL, EMOJI, URL_PATTERN } from '../text/patterns.ts';
import { type Token, tokensMatching } from '../text/token.ts';
import { type Lexicon, rowOfHash } from './lexicon.ts';

/** Where a character stands in its word. */
export const [BEGIN, MIDDLE, END, ALONE] = [0, 1, 2, 3];
export const opensWord = (position: number): boolean => position === BEGIN || position === ALONE;

export interface SegmenterModel {
  weights: Weights;
}

const NUMBER = String.raw`[\d０-９]+(?:[.,:．][\d０-９]+)*[%％]?`;
const LATIN = String.raw`[\p{sc=Latin}][\p{sc=Latin}\d\p{M}]*`;
const UNIT = new RegExp([URL_PATTERN, EMAIL, EMOJI, NUMBER, LATIN, '…+|—+', ANY_CHARACTER].join('|'), 'giu');

/** The pieces that are never split: single characters, numbers, Latin words, addresses and emoji. */
export const unitsOf = (text: string): Token[] => tokensMatching(UNIT, text);

const templates = new Templates(`
  bias c0 c1 c-1 c2 c-2 c-1+c0 c0+c1 c-2+c-1 c1+c2 c-1+c1 c-1+c0+c1 k-1+k0+k1 k-2+k-1+k0 k0+k1+k2 same
  starts ends inside starts+ends+inside starts+c0 ends+c0 inside+c0 startsClass endsClass nextStarts+ends previousEnds+starts
  path path+c0 path+pathClass path+pathFrequency path+pathClass+previousClass path+pathClass+nextClass
  path+pathClass+c0 path+pathWord t0 t-1+t0 t0+t1 t-1+t0+t1 t-1+c0 c0+t1`);
const window = [-2, -1, 0, 1, 2].map((offset) => ({
  offset,
  character: templates.slot(`c${offset}`),
  kind: templates.slot(`k${offset}`),
  tagClass: templates.slot(`t${offset}`),
}));
const slots = templates.slotsOf('', [
  'same',
  'starts',
  'ends',
  'inside',
  'startsClass',
  'endsClass',
  'nextStarts',
  'previousEnds',
  'path',
  'pathWord',
  'pathClass',
  'pathFrequency',
  'previousClass',
  'nextClass',
]);

const KINDS = [
  /^[\d０-９]/,
  /^[零〇一二两三四五六七八九十百千万亿几]/,
  /^[年月日时分秒]/,
  /^\p{sc=Latin}/u,
  /^[\p{P}\p{S}]/u,
];
const LONGEST_WORD = 6;
/** What a word costs on the dictionary's best path, against its log frequency. */
const WORD_COST = 26;

/** What the dictionary says of each unit: the longest words around it, and its place on the likeliest segmentation. */
function consultLexicon(lexicon: Lexicon, forms: string[]) {
  const n = forms.length;
  const column = () => Array.from({ length: n + 1 }, () => 0);
  const [starts, ends, inside, startsRow, endsRow, ownRow] = Array.from({ length: 6 }, column);
  const [best, bestLength, bestRow, path, pathRow] = Array.from({ length: 5 }, column);
  for (let start = n - 1; start >= 0; start--) {
    best[start] = -Infinity;
    let word = '';
    for (let length = 1; length <= LONGEST_WORD && start + length <= n; length++) {
      const last = start + length - 1;
      const row = rowOfHash(lexicon, hashText((word += forms[last])));
      if (length === 1) ownRow[start] = row;
      else if (!row) continue;
      const score = best[last + 1] + lexicon.frequency[row] - WORD_COST;
      if (score > best[start]) [best[start], bestLength[start], bestRow[start]] = [score, length, row];
      if (length === 1) continue;
      [starts[start], startsRow[start], ends[last], endsRow[last]] = [length, row, length, row];
      for (let i = start + 1; i < last; i++) inside[i] = Math.max(inside[i], length);
    }
  }
  for (let start = 0; start < n; start += bestLength[start]) {
    for (let offset = 0; offset < bestLength[start]; offset++) {
      [path[start + offset], pathRow[start + offset]] = [bestLength[start] * 8 + offset, bestRow[start]];
    }
  }
  return { starts, ends, inside, startsRow, endsRow, ownRow, path, pathRow };
}

/** Calls `use` with the features of each unit in turn. `forms` are the units' lexical forms. */
export function segmenterFeatures(
  lexicon: Lexicon,
  forms: string[],
  use: (features: Int32Array, index: number) => void,
) {
  const kinds = forms.map((form) => KINDS.findIndex((kind) => kind.test(form)));
  const hashes = forms.map((form, i) => (kinds[i] === 3 ? 3 : hashText(form)));
  const found = consultLexicon(lexicon, forms);
  const classOf = (row: number | undefined) => lexicon.tagClass[row ?? 0];
  forms.forEach((_, i) => {
    for (const { offset, character, kind, tagClass } of window) {
      templates.set(character, hashes[i + offset] ?? -1);
      templates.set(kind, kinds[i + offset] ?? -2);
      templates.set(tagClass, classOf(found.ownRow[i + offset]));
    }
    const wordStart = i - (found.path[i] % 8);
    templates.set(slots.same, Number(hashes[i] === hashes[i - 1]) + 2 * Number(hashes[i] === hashes[i + 1]));
    templates.set(slots.starts, found.starts[i]);
    templates.set(slots.ends, found.ends[i]);
    templates.set(slots.inside, found.inside[i]);
    templates.set(slots.startsClass, mix(classOf(found.startsRow[i]), found.starts[i]));
    templates.set(slots.endsClass, mix(classOf(found.endsRow[i]), found.ends[i]));
    templates.set(slots.nextStarts, found.starts[i + 1]);
    templates.set(slots.previousEnds, found.ends[i - 1] ?? 0);
    templates.set(slots.path, found.path[i]);
    templates.set(slots.pathWord, lexicon.keys[found.pathRow[i]]);
    templates.set(slots.pathClass, classOf(found.pathRow[i]));
    templates.set(slots.pathFrequency, lexicon.frequency[found.pathRow[i]] >> 1);
    templates.set(slots.previousClass, classOf(found.pathRow[wordStart - 1]));
    templates.set(slots.nextClass, classOf(found.pathRow[wordStart + (found.path[i] >> 3)]));
    use(templates.extract(), i);
  });
}

/** The best valid sequence of positions, given four scores for each unit. No word spans a space or punctuation. */
export function bestPositions(units: Token[], scores: Float64Array): number[] {
  const n = units.length;
  const apart = (token: Token) => /^[，。、；：！？（）《》“”「」]/.test(token.text);
  const back = new Uint8Array(4 * n);
  let totals = [-Infinity, -Infinity, -Infinity, 0];
  for (let i = 0; i < n; i++) {
    const mayContinue = i > 0 && units[i - 1].end === units[i].start && !apart(units[i - 1]) && !apart(units[i]);
    const closed = totals[END] > totals[ALONE] ? END : ALONE;
    const open = totals[BEGIN] > totals[MIDDLE] ? BEGIN : MIDDLE;
    const before = totals;
    totals = [BEGIN, MIDDLE, END, ALONE].map((position) => {
      const from = (back[4 * i + position] = opensWord(position) ? closed : open);
      return opensWord(position) || mayContinue ? before[from] + scores[4 * i + position] : -Infinity;
    });
  }
  const positions: number[] = [];
  for (
    let i = n - 1, position = totals[END] > totals[ALONE] ? END : ALONE;
    i >= 0;
    position = back[4 * i-- + position]
  ) {
    positions.push(position);
  }
  return positions.toReversed();
}

export function segment(model: SegmenterModel, lexicon: Lexicon, formOf: (text: string) => string, text: string) {
  const units = unitsOf(text);
  const scores = new Float64Array(4 * units.length);
  const four = new Float64Array(4);
  const forms = units.map((unit) => formOf(unit.text));
  segmenterFeatures(lexicon, forms, (features, index) => {
    scoreFour(model.weights, features, four);
    scores.set(four, 4 * index);
  });
  const tokens: Token[] = [];
  bestPositions(units, scores).forEach((position, index) => {
    const start = opensWord(position) ? units[index].start : (tokens.pop() as Token).start;
    tokens.push({ text: text.slice(start, units[index].end), start, end: units[index].end });
  });
  return tokens;
}
