/** The edges that state flows along, as pairs of source and target. All edges into a word come before those out of it. */
export type Scan = number[];

/** The scan that runs the other way. */
const withReverse = (scan: Scan): Scan[] => [scan, scan.toReversed()];

/** Rightwards and leftwards through sentences that stand end to end. */
export function lineScans(lengths: readonly number[]): Scan[] {
  const edges: Scan = [];
  let first = 0;
  for (const length of lengths) {
    for (let word = first + 1; word < first + length; word++) edges.push(word - 1, word);
    first += length;
  }
  return withReverse(edges);
}

/** Down and up the trees of those sentences. */
export function treeScans(trees: readonly (readonly number[])[]): Scan[] {
  const edges: Scan = [];
  let first = 0;
  for (const heads of trees) {
    const isReached = heads.map((head) => head < 0);
    const reach = (word: number) => {
      if (isReached[word]) return;
      isReached[word] = true;
      reach(heads[word]);
      edges.push(first + heads[word], first + word);
    };
    for (let word = 0; word < heads.length; word++) reach(word);
    first += heads.length;
  }
  return withReverse(edges);
}
