import { commonest, getOrCreate, tally } from '../base/collections.ts';
import { below, seeded } from '../base/random.ts';
import type { Pair } from '../evaluate/pair.ts';

const [NUMBER, UNKNOWN] = ['##', '<unk>'];
const capitalized = (word: string) => word[0].toUpperCase() + word.slice(1);
const keyOf = (word: string, tag: string) => `${word.toLowerCase()} ${tag}`;

const isLossy = ({ tokensOnly, text }: Pair) => tokensOnly && text === text.toLowerCase();

/** Where a masked token stands, from the most exact description to the least. */
function placesOf(mask: string, { tokens = [], pos = [], deprel = [] }: Pair, index: number): string[] {
  const [before, after] = [index - 1, index + 1].map((at) => tokens[at]?.toLowerCase());
  const own = `${mask} ${pos[index]}`;
  const exact = mask === NUMBER ? [`${own} ${before} ${after}`, `${own} ${deprel[index]} ${before}`] : [];
  return [...exact, `${own} ${deprel[index]}`, own];
}

/**
 * Some copies of Google's corpus are lower case, with `##` for numbers and `<unk>` for rare words. This makes such pairs
 * look like real text again, so that they parse as well. Words are spelled as the intact pairs spell them, and each mask
 * becomes a number or a rare word that stands in a like place there.
 */
export function restoreLossyPairs(pairs: Pair[]): Pair[] {
  const common = new Set<string>();
  for (const pair of pairs) if (isLossy(pair)) for (const token of pair.tokens ?? []) common.add(token);
  if (common.size === 0) return pairs;

  const spellings = new Map<string, Map<string, number>>();
  const fillers = new Map<string, string[]>();
  for (const pair of pairs) {
    const { tokens, pos } = pair;
    if (isLossy(pair) || !tokens || !pos) continue;
    for (let i = 1; i < tokens.length; i++) {
      tally(
        getOrCreate(spellings, keyOf(tokens[i], pos[i]), () => new Map()),
        tokens[i],
      );
      if (common.has(tokens[i].toLowerCase())) continue;
      for (const place of placesOf(/\d/.test(tokens[i]) ? NUMBER : UNKNOWN, pair, i))
        getOrCreate(fillers, place, () => []).push(tokens[i]);
    }
  }
  const usual = new Map([...spellings].map(([key, counts]) => [key, commonest(counts)[0]]));
  const random = seeded(1);
  return pairs.map((pair) => {
    const { pos } = pair;
    if (!isLossy(pair) || !pair.tokens || !pos) return pair;
    const tokens = pair.tokens.map((token, i) => {
      let word = usual.get(keyOf(token, pos[i])) ?? (pos[i].startsWith('NNP') ? capitalized(token) : token);
      if (token === NUMBER || token === UNKNOWN) {
        const place = placesOf(token, pair, i).find((own) => fillers.has(own));
        const choices = fillers.get(place ?? '') ?? [token === NUMBER ? '20' : 'vorlan'];
        word = choices[below(random, choices.length)];
      }
      return i === 0 ? capitalized(word) : word;
    });
    return { ...pair, tokens, text: tokens.join(' ') };
  });
}
