import { commonest, getOrCreate, range, sum, tally } from '../base/collections.ts';
import { type Random, shuffled } from '../base/random.ts';
import type { Lexicon } from '../syntax/lexicon.ts';
import type { Tag } from '../syntax/sentence.ts';
import { chooseWith, type TaggerModel, tagPass } from '../syntax/tagger.ts';
import type { Word } from '../syntax/words.ts';
import { COMMON_IN_TREEBANK } from './lexicon.ts';
import { Perceptron } from './perceptron.ts';

export interface TaggedWords {
  words: Word[];
  tags: Tag[];
  /** From Penn brackets or a teacher: only `xpos` can be trusted. */
  converted: boolean;
}

const nameOf = ({ upos, xpos }: Tag) => `${upos} ${xpos}`;
const EPOCHS = 6;
const MARGIN = 12;

export function tagSetOf(sentences: TaggedWords[]): Tag[] {
  const native = sentences.some((sentence) => !sentence.converted);
  const counts = new Map<string, number>();
  for (const { tags, converted } of sentences)
    if (!native || !converted) for (const tag of tags) tally(counts, nameOf(tag));
  return commonest(counts, sum(counts.values()) / 8_000).map((name) => {
    const [upos, xpos] = name.split(' ');
    return { upos, xpos };
  });
}

/** Limits each common word to the tags that it has been seen with, which is faster and no less accurate. */
function tagListsOf(sentences: TaggedWords[], tags: Tag[], lexicon: Lexicon) {
  const numbers = new Map(tags.map((tag, index) => [nameOf(tag), index]));
  const seen = new Map<number, Map<number, number>>();
  for (const sentence of sentences) {
    sentence.words.forEach(({ row }, index) => {
      const tag = numbers.get(nameOf(sentence.tags[index]));
      if (tag !== undefined)
        tally(
          getOrCreate(seen, row, () => new Map()),
          tag,
        );
    });
  }
  const ofRareWords = new Map<number, number>();
  const lists = new Map<string, number>([['', 0]]);
  const tagLists: number[][] = [[]];
  const listOfRow = new Uint16Array(lexicon.keys.length);
  for (const [row, counts] of seen) {
    const total = sum(counts.values());
    if (row === 0 || total < 4 * COMMON_IN_TREEBANK) {
      for (const [tag, count] of counts) tally(ofRareWords, tag, count);
      continue;
    }
    const list = commonest(counts, total / 1_500).toSorted((a, b) => a - b);
    listOfRow[row] = getOrCreate(lists, list.join(), () => tagLists.push(list) - 1);
  }
  tagLists[0] = ofRareWords.size ? commonest(ofRareWords, sum(ofRareWords.values()) / 3_000) : range(tags.length);
  return { tagLists, listOfRow };
}

export function trainTagger(sentences: TaggedWords[], tags: Tag[], lexicon: Lexicon, bits: number, random: Random) {
  const model: TaggerModel = { tags, ...tagListsOf(sentences, tags, lexicon), passes: [] };
  const perceptrons = [new Perceptron(bits), new Perceptron(bits)];
  // Each epoch sees about as many converted sentences as the treebank has of its own.
  const own = sentences.filter(({ converted }) => !converted).length;
  const convertedShare = own ? own / (sentences.length - own) : 1;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { words, tags: gold, converted } of shuffled(sentences, random)) {
      if (converted && random() > convertedShare) continue;
      const guesses = words.map(() => -1);
      for (const perceptron of perceptrons) {
        tagPass(model, words, guesses, (features, candidates, index) => {
          const { upos, xpos } = gold[index];
          const isRight = (label: number) => tags[label].xpos === xpos && (converted || tags[label].upos === upos);
          const guess = perceptron.learn(features, candidates, isRight, MARGIN, random);
          return guess >= 0 ? guess : chooseWith(perceptron.current)(features, candidates, index);
        });
      }
    }
  }
  model.passes = perceptrons.map((perceptron) => perceptron.averaged(0.5, 1.2));
  return model;
}
