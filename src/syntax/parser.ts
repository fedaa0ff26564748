import { scoreFour, type Weights } from '../learn/weights.ts';
import type { ParserInput } from './parser-features.ts';
import { advance, canReduce, headsOf, INITIAL, RIGHT_ARC, SHIFT, type State } from './transitions.ts';

export interface ParserModel {
  weights: Weights;
  beamWidth: number;
  /** States this far below the best are dropped, so easy stretches are parsed almost greedily. */
  beamMargin: number;
}

const scores = new Float64Array(4);

/** The scores of the three actions. The array is reused by the next call. */
export function scoreActions(weights: Weights, input: ParserInput, state: State): Float64Array {
  if (canReduce(state)) scoreFour(weights, input.features(state), 0, scores);
  else scores.fill(0);
  return scores;
}

/** The best successors of a beam, best first. */
export function stepBeam({ weights, beamWidth, beamMargin }: ParserModel, input: ParserInput, beam: State[]): State[] {
  const next: State[] = [];
  let floor = -Infinity;
  for (const state of beam) {
    scoreActions(weights, input, state);
    const last = canReduce(state) ? RIGHT_ARC : SHIFT;
    for (let action = state.next < input.length ? SHIFT : SHIFT + 1; action <= last; action++) {
      const score = state.score + scores[action] * weights.scale;
      if (score <= floor) continue;
      let place = Math.min(next.length, beamWidth - 1);
      for (; place > 0 && next[place - 1].score < score; place--) next[place] = next[place - 1];
      next[place] = advance(state, action, score, input.tagBits);
      floor = Math.max(next[0].score - beamMargin, next.length === beamWidth ? next[beamWidth - 1].score : -Infinity);
    }
  }
  while (next[next.length - 1].score < floor) next.pop();
  return next;
}

/** The finished parses of a sentence, best first. Each is one projective tree, made in 2n - 1 steps. */
export function finalBeam(model: ParserModel, input: ParserInput): State[] {
  let beam = [INITIAL];
  for (let step = 1; step < 2 * input.length; step++) beam = stepBeam(model, input, beam);
  return beam;
}

export const parseHeads = (model: ParserModel, input: ParserInput): number[] => headsOf(finalBeam(model, input)[0]);
