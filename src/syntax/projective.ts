import { highest } from '../learn/matrix.ts';

let tables = { size: 0, scores: new Float64Array(0), splits: new Int16Array(0) };

/**
 * The heads of the best projective tree with one root. Row d of `arcs` has the score of each word as the head of word d,
 * and in place d that of d as the root.
 */
export function bestTree(arcs: Float32Array, n: number): number[] {
  const heads: number[] = [];
  for (let word = 0; word < n; word++) {
    const head = highest(arcs, word * n, n);
    heads.push(head === word ? -1 : head);
  }
  // Most often each word's own choice makes such a tree.
  return isProjectiveTree(heads) ? heads : eisner(arcs, n);
}

/** Whether shifting and reducing can build it. */
function isProjectiveTree(heads: number[]): boolean {
  const missing = heads.map(() => 0);
  for (const head of heads) if (head >= 0) missing[head]++;
  const stack: number[] = [];
  for (let next = 0; next < heads.length; next++) {
    let top = next;
    while (stack.length > 0) {
      const under = stack[stack.length - 1];
      if (heads[top] === under && missing[top] === 0) top = under;
      else if (heads[under] !== top || missing[under] > 0) break;
      missing[top]--;
      stack.pop();
    }
    stack.push(top);
  }
  return stack.length === 1 && heads[stack[0]] < 0;
}

/** Eisner's algorithm (1996). */
function eisner(arcs: Float32Array, n: number): number[] {
  if (tables.size < n) tables = { size: n, scores: new Float64Array(3 * n * n), splits: new Int16Array(2 * n * n) };
  const { scores, splits } = tables;
  // At [h × n + e]: the best span from its head h to its end e, whole or still open beyond an arc from h to e.
  // `byEnd` has the whole spans again at [e × n + h], so that every inner loop reads along rows.
  const [open, byEnd] = [n * n, 2 * n * n];
  for (let word = 0; word < n; word++) scores[word * n + word] = scores[byEnd + word * n + word] = 0;
  const close = (head: number, end: number, from: number, to: number) => {
    let best = -Infinity;
    let split = from;
    for (let k = from; k <= to; k++) {
      const score = scores[open + head * n + k] + scores[byEnd + end * n + k];
      if (score > best) {
        best = score;
        split = k;
      }
    }
    scores[head * n + end] = scores[byEnd + end * n + head] = best;
    splits[head * n + end] = split;
  };
  for (let width = 1; width < n; width++) {
    for (let left = 0, right = width; right < n; left++, right++) {
      let best = -Infinity;
      let split = left;
      for (let k = left; k < right; k++) {
        const score = scores[left * n + k] + scores[right * n + k + 1];
        if (score > best) {
          best = score;
          split = k;
        }
      }
      scores[open + left * n + right] = best + arcs[right * n + left];
      scores[open + right * n + left] = best + arcs[left * n + right];
      splits[open + left * n + right] = split;
      close(left, right, left + 1, right);
      close(right, left, left, right - 1);
    }
  }

  const rootScore = (word: number) => arcs[word * n + word] + scores[word * n] + scores[word * n + n - 1];
  let root = 0;
  for (let word = 1; word < n; word++) if (rootScore(word) > rootScore(root)) root = word;
  const heads: number[] = [];
  for (let word = 0; word < n; word++) heads.push(-1);
  const follow = (head: number, end: number): void => {
    if (head === end) return;
    const dependent = splits[head * n + end];
    const [left, right] = head < dependent ? [head, dependent] : [dependent, head];
    heads[dependent] = head;
    follow(dependent, end);
    follow(left, splits[open + left * n + right]);
    follow(right, splits[open + left * n + right] + 1);
  };
  follow(root, 0);
  follow(root, n - 1);
  return heads;
}
