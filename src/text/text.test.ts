import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { articleFor } from '../languages/en/article.ts';
import { english } from '../languages/en/index.ts';
import { tokenizeEnglish } from '../languages/en/tokenize.ts';
import { countChars, countWords } from './length.ts';
import { splitSentences } from './sentences.ts';

test.each([
  ["She doesn't know, and I can’t say what's John's.", "She|does|n't|know|,|and|I|ca|n’t|say|what|'s|John|'s|."],
  ['Dr. Lee of Acme Inc. left the U.S. at 10:30 a.m. today', 'Dr.|Lee|of|Acme|Inc.|left|the|U.S.|at|10:30|a.m.|today'],
  ['It cost $3,500.75 (up 4.5%) or €2bn in the 1990s.', 'It|cost|$|3,500.75|(|up|4.5|%|)|or|€|2|bn|in|the|1990s|.'],
  ['See https://a.org/x?y=1, or mail jo@b.co.uk.', 'See|https://a.org/x?y=1|,|or|mail|jo@b.co.uk|.'],
  ['“A well-known e-mail”—really… 👩‍🌾🇫🇷!', '“|A|well|-|known|e-mail|”|—|really|…|👩‍🌾|🇫🇷|!'],
])('tokenises %s', (text, tokens) => {
  expect(
    tokenizeEnglish(text)
      .map((token) => token.text)
      .join('|'),
  ).toBe(tokens);
});

test('tokens and sentences hold every visible character of any text once, in order', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 4 }),
    fc.constantFrom(' ', '. ', '\n', '\n\n', "n't", 'U.S.', 'The', '"', '1.5', '?'),
  );
  const visible = (text) => text.replace(/[\s\u200b\u2060]/g, '');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join('');
      const tokens = tokenizeEnglish(text);
      expect(visible(tokens.map((token) => token.text).join(''))).toBe(visible(text));
      expect(tokens.filter(({ text: own, start, end }) => own !== text.slice(start, end) || !own)).toEqual([]);
      const edges = splitSentences(text, english).flatMap(({ start, end }) => [start, end]);
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      expect(countChars(text)).toBe([...new Intl.Segmenter().segment(text)].length);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ['Mr. J. Smith of Acme Inc. left. He is in the U.S. Senate now.', 2],
  ['They moved to the U.S. The rest stayed.', 2],
  ['“Is it true?” she asked. “It is.” Nobody moved.', 3],
  ['A title\nThe first line of a paragraph that was wrapped\r\nby hand goes on here.\n\n- an item\n- another', 4],
  ['他来了。她说：“走吧！”大家都笑了。', 3],
])('splits %j into %i sentences', (text, count) => {
  expect(splitSentences(text, english)).toHaveLength(count);
});

test('counts words as a word processor does', () => {
  expect(["It doesn't cost $5 — really.", '苹果发布iPhone 15。'].map(countWords)).toEqual([6, 6]);
});

test('chooses a or an by sound', () => {
  const phrases =
    'an hour,a house,a university,an uncle,an FBI,a NATO,a U.S.,an MP,an 8,an 11,a 110,an 18,a one,a European,an X-ray,an unimportant'.split(
      ',',
    );
  expect(phrases.map((phrase) => phrase.split(' ')[1]).map((word) => `${articleFor(word)} ${word}`)).toEqual(phrases);
});
