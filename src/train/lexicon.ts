import { commonest, getOrCreate, sum, tally } from '../base/collections.ts';
import { hashText } from '../learn/hash.ts';
import type { Lexicon } from '../syntax/lexicon.ts';
import { clusterWords } from './clusters.ts';
import type { Progress } from './progress.ts';

/** All words are lexical forms. */
export interface LexiconSources {
  /** Running text, read twice. Clusters are learned only if there is enough of it. */
  text: () => Iterable<string[]>;
  /** Words with a tag and a count, from outside the treebank: its own tags would be trusted too well in training. */
  tagged: Iterable<[word: string, tag: string, count: number]>;
  /** The treebank's words. Only the common ones get a row, for the same reason. */
  treebankCounts: Map<string, number>;
}

const COMMON_IN_TREEBANK = 12;
const MOST_CLUSTERED = 60_000;
const LEAST_TO_CLUSTER = 2_000;
const CLASS_COUNTS = [400, 64];

function clustersOf(text: LexiconSources['text'], counts: Map<string, number>, progress: Progress) {
  const words = commonest(counts, 4).slice(0, MOST_CLUSTERED);
  if (words.length < LEAST_TO_CLUSTER) return new Map<string, number[]>();
  const [BOUNDARY, RARE, FIRST] = [0, 1, 2];
  const numbers = new Map(words.map((word, index) => [word, index + FIRST]));
  const stream: number[] = [];
  for (const line of text()) {
    stream.push(BOUNDARY);
    for (const word of line) stream.push(numbers.get(word) ?? RARE);
  }
  const clusterings = clusterWords(Int32Array.from(stream), words.length + FIRST, CLASS_COUNTS, progress);
  return new Map(words.map((word, index) => [word, clusterings.map((classOf) => classOf[index + FIRST] + 1)]));
}

export function buildLexicon({ text, tagged, treebankCounts }: LexiconSources, progress: Progress): Lexicon {
  progress('Reading text', 0);
  const counts = new Map<string, number>();
  for (const line of text()) for (const word of line) tally(counts, word);
  const clusters = clustersOf(text, counts, progress);

  const tagCounts = new Map<string, Map<string, number>>();
  for (const [word, tag, count] of tagged)
    tally(
      getOrCreate(tagCounts, word, () => new Map()),
      tag,
      count,
    );
  const classNumbers = new Map<string, number>([['', 0]]);
  const classOf = (tags: Map<string, number> = new Map()) => {
    const name = commonest(tags, sum(tags.values()) * 0.08)
      .slice(0, 3)
      .join(' ');
    return getOrCreate(classNumbers, name, () => classNumbers.size);
  };

  const words = new Set([...clusters.keys(), ...commonest(treebankCounts, COMMON_IN_TREEBANK)]);
  for (const [word, tags] of tagCounts) if (sum(tags.values()) > 1) words.add(word);
  const byKey = new Map([...words].map((word) => [hashText(word), word]));
  const keys = [...byKey.keys()].toSorted((a, b) => a - b);
  const column = (value: (word: string) => number) => [0, ...keys.map((key) => value(byKey.get(key) as string))];
  const frequencyOf = (word: string) => Math.max(counts.get(word) ?? 0, sum(tagCounts.get(word)?.values() ?? []));
  return {
    keys: Int32Array.from([0, ...keys]),
    // Without running text, a word's last character and its tags stand in for its clusters.
    fine: Uint16Array.from(
      column((word) => clusters.get(word)?.[0] ?? (clusters.size ? 0 : word.charCodeAt(word.length - 1))),
    ),
    coarse: Uint8Array.from(
      column((word) => clusters.get(word)?.[1] ?? (clusters.size ? 0 : classOf(tagCounts.get(word)))),
    ),
    tagClass: Uint16Array.from(column((word) => classOf(tagCounts.get(word)))),
    frequency: Uint8Array.from(column((word) => Math.round(Math.log2(1 + frequencyOf(word))))),
  };
}
