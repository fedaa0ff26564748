export const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export const mean = (values: readonly number[]): number => (values.length ? sum(values) / values.length : 0);

export function tally<K>(counts: Map<K, number>, key: K, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

export function getOrCreate<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

/** The keys seen at least `least` times, commonest first. */
export function commonest<K>(counts: Map<K, number>, least = 1): K[] {
  return [...counts]
    .filter(([, count]) => count >= least)
    .toSorted((a, b) => b[1] - a[1])
    .map(([key]) => key);
}

/** The first item with the highest score. */
export function maxBy<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (best === undefined || value > bestScore) [best, bestScore] = [item, value];
  }
  return best;
}

export const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
