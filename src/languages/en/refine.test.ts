import { expect, test } from 'vitest';
import { layOut } from '../../text/token.ts';
import { datelineLength } from './dateline.ts';
import { refineEnglish } from './refine.ts';
import { tokenizeEnglish } from './tokenize.ts';

/** Mends a tree written as word/tags/relation/head, and says what each word then hangs from. */
function mended(tree) {
  const rows = tree.split(' ').map((row) => row.split('/'));
  const words = rows.map(([word]) => word);
  const sentence = {
    ...layOut(words, () => true),
    tags: rows.map(([, upos, xpos]) => ({ upos, xpos })),
    relations: rows.map((row) => row[3]),
    heads: rows.map((row) => words.indexOf(row[4])),
  };
  refineEnglish(sentence);
  return words.map((word, index) => `${word} ${sentence.relations[index]} ${words[sentence.heads[index]]}`);
}

test.each([
  [
    'former/ADJ/JJ/amod/Jo broker/NOUN/NN/compound/Jo Jo/PROPN/NNP/nsubj/left Hill/PROPN/NNP/flat/Jo left/VERB/VBD/root/',
    ['former amod broker', 'broker nmod:desc Jo'],
  ],
  [
    'Jo/PROPN/NNP/nsubj/left ,/PUNCT/,/punct/poet poet/NOUN/NN/appos/Jo and/CCONJ/CC/cc/spy spy/NOUN/NN/conj/Jo left/VERB/VBD/root/',
    ['spy conj poet'],
  ],
  [
    'Jo/PROPN/NNP/nsubj/said won/VERB/VBD/ccomp/said gold/NOUN/NN/obj/won ,/PUNCT/,/punct/fans fans/NOUN/NNS/appos/gold said/VERB/VBD/root/',
    ['Jo nsubj won', 'fans nsubj said'],
  ],
  [
    'Sales/NOUN/NNS/nsubj/fell fell/VERB/VBD/root/ with/ADP/IN/case/prices prices/NOUN/NNS/obl/fell rising/VERB/VBG/advcl/fell',
    ['rising acl prices'],
  ],
  [
    'Jo/PROPN/NNP/nsubj/left left/VERB/VBD/root/ days/NOUN/NNS/obl:unmarked/left before/ADP/IN/case/Easter Easter/PROPN/NNP/obl/left',
    ['days obl:unmarked Easter'],
  ],
  ['Jo/PROPN/NNP/nsubj/left on/ADP/IN/case/Monday Monday/PROPN/NNP/nmod/Jo left/VERB/VBD/root/', ['Monday obl left']],
])('a known misparse is mended: %s', (tree, arcs) => {
  expect(mended(tree)).toEqual(expect.arrayContaining(arcs));
});

test('a dateline is found with or without a dash', () => {
  const lengthIn = (opening) => {
    const text = `${opening}The council approved a new plan today.`;
    return datelineLength(text, tokenizeEnglish(text));
  };
  expect(['', 'LEEDS (AP) - ', 'Leeds, Apr 9 ', 'LEEDS ', 'MACON, Ga. '].map(lengthIn)).toEqual([0, 5, 4, 1, 3]);
});
