import { commonest, getOrCreate, sum, tally } from '../base/collections.ts';
import { type Random, shuffled } from '../base/random.ts';
import { arcKind, labelArcs, type LabellerModel } from '../syntax/labeller.ts';
import type { ParserInput } from '../syntax/parser-features.ts';
import { type ParserModel, scoreActions, stepBeam } from '../syntax/parser.ts';
import { dependentsOf, type Tag } from '../syntax/sentence.ts';
import { advance, canReduce, INITIAL, LEFT_ARC, RIGHT_ARC, SHIFT, type State } from '../syntax/transitions.ts';
import { dropOut, Perceptron } from './perceptron.ts';
import type { Progress } from './progress.ts';

/** A projective gold tree over predicted tags. */
export interface TreeExample {
  input: ParserInput;
  tags: Tag[];
  heads: number[];
  relations: string[];
  /** A teacher's tree, not an annotator's. */
  taught?: boolean;
}

function goldActions({ heads, input }: TreeExample): number[] {
  const lastDependent = dependentsOf(heads).map((dependents) => dependents.at(-1) ?? -1);
  const actions: number[] = [];
  for (let state = INITIAL; actions.length < 2 * heads.length - 1;) {
    const under = state.under?.head ?? -1;
    let action = SHIFT;
    if (under >= 0 && heads[under] === state.head) action = LEFT_ARC;
    else if (under >= 0 && heads[state.head] === under && lastDependent[state.head] < state.next) action = RIGHT_ARC;
    actions.push(action);
    state = advance(state, action, 0, input.tagBits);
  }
  return actions;
}

const MARGIN = 300;
/** How far below the best a state may fall, for each place in the beam: in training, and in use. */
const TRAINING_SLACK = 75;
const SLACK = 21;

export interface ParserOptions {
  epochs: number;
  beam: number;
}

/** A max-violation update (Huang, Fayong and Guo 2012), at the step where a wrong state most outscores the gold one. */
function learnTree(perceptron: Perceptron, example: TreeExample, beamWidth: number, random: Random): void {
  const { input } = example;
  const model = { weights: perceptron.current, beamWidth, beamMargin: TRAINING_SLACK * beamWidth };
  let beam = [INITIAL];
  let gold = INITIAL;
  let worst: [gold: State, rival: State] | undefined;
  let violation = -MARGIN;
  for (const action of goldActions(example)) {
    beam = stepBeam(model, input, beam);
    const before = gold;
    gold =
      beam.find((state) => state.previous === before && state.action === action) ??
      advance(before, action, before.score + scoreActions(model.weights, input, before)[action], input.tagBits);
    const rival = beam[0] === gold ? beam[1] : beam[0];
    if (rival && rival.score - gold.score >= violation) [worst, violation] = [[gold, rival], rival.score - gold.score];
  }
  const reward = ({ previous, action }: State, amount: number) => {
    if (previous && canReduce(previous))
      perceptron.update(dropOut(input.features(previous), 0.1, random), action, amount);
    return previous as State;
  };
  for (let [right, wrong] = worst ?? [gold, gold]; right !== wrong;)
    [right, wrong] = [reward(right, 1), reward(wrong, -1)];
  perceptron.tick();
}

/** Each epoch sees a different part of the taught trees, so that their mistakes are not learned by heart. */
const TAUGHT_SHARE = 0.25;

const epochOf = (examples: TreeExample[], random: Random) =>
  shuffled(examples, random).filter(({ taught }) => !taught || random() < TAUGHT_SHARE);

export function trainParser(
  examples: TreeExample[],
  bits: number,
  { epochs, beam }: ParserOptions,
  random: Random,
  progress: Progress,
) {
  const perceptron = new Perceptron(bits);
  for (let epoch = 0; epoch < epochs; epoch++) {
    progress('Parser', epoch / epochs);
    for (const example of epochOf(examples, random)) learnTree(perceptron, example, beam, random);
  }
  const model: ParserModel = { weights: perceptron.averaged(1, 1), beamWidth: beam, beamMargin: SLACK * beam };
  return model;
}

const LABELLER_EPOCHS = 6;

export function trainLabeller(examples: TreeExample[], bits: number, random: Random): LabellerModel {
  const numbers = new Map<string, number>();
  const kinds = new Map<string, Map<number, number>>();
  for (const { tags, heads, relations } of examples) {
    heads.forEach((head, index) => {
      if (head < 0) return;
      const label = getOrCreate(numbers, relations[index], () => numbers.size);
      for (const kind of ['', arcKind(tags, head, index)])
        tally(
          getOrCreate(kinds, kind, () => new Map()),
          label,
        );
    });
  }
  const perceptron = new Perceptron(bits);
  const candidates = [...kinds].map(([kind, counts]) => [kind, commonest(counts, sum(counts.values()) / 600)]);
  const model = {
    relations: [...numbers.keys()],
    candidates: Object.fromEntries(candidates),
    weights: perceptron.current,
  };
  for (let epoch = 0; epoch < LABELLER_EPOCHS; epoch++) {
    for (const { input, tags, heads, relations } of epochOf(examples, random)) {
      labelArcs(model, input, tags, heads, (features, labels, index) =>
        perceptron.learn(features, labels, (label) => model.relations[label] === relations[index], 10, random),
      );
    }
  }
  return { ...model, weights: perceptron.averaged(0.5, 1.2) };
}
