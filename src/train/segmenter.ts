import { type Random, shuffled } from '../base/random.ts';
import { scoreFour } from '../learn/weights.ts';
import type { Lexicon } from '../syntax/lexicon.ts';
import { ALONE, BEGIN, bestPositions, END, MIDDLE, segmenterFeatures, unitsOf } from '../syntax/segmenter.ts';
import type { SegmenterModel } from '../syntax/segmenter.ts';
import type { Sentence } from '../syntax/sentence.ts';
import { dropOut, Perceptron } from './perceptron.ts';

const EPOCHS = 20;
const MARGIN = 16;

export function trainSegmenter(
  sentences: Sentence[],
  lexicon: Lexicon,
  formOf: (text: string) => string,
  bits: number,
  random: Random,
): SegmenterModel {
  const examples = sentences.map(({ text, tokens }) => {
    const units = unitsOf(text);
    const starts = new Set(tokens.map((token) => token.start));
    const opens = (index: number) => index === 0 || index === units.length || starts.has(units[index].start);
    const gold = units.map((_, i) => (opens(i) ? (opens(i + 1) ? ALONE : BEGIN) : opens(i + 1) ? END : MIDDLE));
    const features: Int32Array[] = [];
    const forms = units.map((unit) => formOf(unit.text));
    segmenterFeatures(lexicon, forms, (found) => features.push(found.slice()));
    return { units, gold, features };
  });
  const perceptron = new Perceptron(bits);
  const four = new Float64Array(4);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { units, gold, features } of shuffled(examples, random)) {
      const some = features.map((all) => dropOut(all, 0.2, random).slice());
      const scores = new Float64Array(4 * units.length);
      some.forEach((unitFeatures, index) => {
        scoreFour(perceptron.current, unitFeatures, four);
        four[gold[index]] -= MARGIN;
        scores.set(four, 4 * index);
      });
      bestPositions(units, scores).forEach((position, index) => {
        if (position === gold[index]) return;
        perceptron.update(some[index], gold[index], 1);
        perceptron.update(some[index], position, -1);
      });
      perceptron.tick();
    }
  }
  return { weights: perceptron.averaged(0.5, 1) };
}
