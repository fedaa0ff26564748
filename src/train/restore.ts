import { commonest, getOrCreate, tally } from '../base/collections.ts';
import type { Pair } from '../evaluate/pair.ts';

/** Made-up words whose endings tell the tagger what `<unk>` was. */
const ENDINGS: Record<string, string> = {
  NNS: 's',
  NNPS: 's',
  VBZ: 's',
  VBG: 'ing',
  VBD: 'ed',
  VBN: 'ed',
  JJ: 'ous',
  RB: 'ly',
};
const STEMS = ['vorlan', 'keldor', 'brenik', 'tasmor', 'quendal', 'marvik', 'zellon'];

const capitalized = (word: string) => word[0].toUpperCase() + word.slice(1);

/**
 * Some copies of Google's corpus are lower case, with `##` for numbers and `<unk>` for rare words. This makes such pairs
 * look like real text again, from their tags and from how the intact pairs spell each word, so that they parse as well.
 */
export function restoreLossyPairs(pairs: Pair[]): Pair[] {
  const spellings = new Map<string, Map<string, number>>();
  const keyOf = (word: string, tag: string) => `${word.toLowerCase()} ${tag}`;
  for (const { tokens, pos, tokensOnly } of pairs) {
    if (tokensOnly || !tokens || !pos) continue;
    for (let i = 1; i < tokens.length; i++)
      tally(
        getOrCreate(spellings, keyOf(tokens[i], pos[i]), () => new Map()),
        tokens[i],
      );
  }
  const usual = new Map([...spellings].map(([key, counts]) => [key, commonest(counts)[0]]));
  return pairs.map((pair) => {
    const { pos } = pair;
    if (!pair.tokensOnly || !pair.tokens || !pos || pair.text !== pair.text.toLowerCase()) return pair;
    const tokens = pair.tokens.map((token, i) => {
      if (token === '##') return pos[i] === 'JJ' ? '20th' : String(20 + i);
      const word = token === '<unk>' ? STEMS[i % STEMS.length] + (ENDINGS[pos[i]] ?? '') : token;
      const spelled = usual.get(keyOf(word, pos[i])) ?? (pos[i].startsWith('NNP') ? capitalized(word) : word);
      return i === 0 ? capitalized(spelled) : spelled;
    });
    return { ...pair, tokens, text: tokens.join(' ') };
  });
}
