import type { Random } from '../base/random.ts';
import { embed } from '../learn/embeddings.ts';
import { type Arena, highest, type Matrix } from '../learn/matrix.ts';
import { matrixOf } from '../learn/network.ts';
import { lineScans } from '../learn/scans.ts';
import { sigmoid } from '../models/scorer.ts';
import { type Advice, type Annotation, Annotator } from '../syntax/annotator.ts';
import {
  ARC_WIDTH,
  arcScores,
  arcsToLabel,
  FEATURE,
  LABEL_WIDTH,
  OUTPUT,
  type ParserModel,
  reachOf,
  relationsAt,
} from '../syntax/parser.ts';
import { throughLayer } from './backpropagation.ts';
import { batchesOf, joined, layerOf, NetworkTrainer, rateAt } from './network.ts';
import { adam, type Optimizer } from './optimizer.ts';

export interface TreeExample extends Annotation {
  /** The rows of its features, with some hidden anew each time. */
  rows: () => Int32Array;
  /** The share of each word that a compression keeps. */
  keep?: ArrayLike<number>;
}

const PEAK_RATE = 0.012;
const WEIGHT = { tag: 0.6, relation: 0.6, kept: 0.4 };

/** Writes the gradient of a softmax's loss, times `weight`, for the scores from `start` on. Returns the loss. */
function softmaxLoss(
  scores: Float32Array,
  into: Float32Array,
  start: number,
  count: number,
  right: number,
  weight = 1,
) {
  if (right < 0) return 0;
  const top = scores[start + highest(scores, start, count)];
  const margin = top - scores[start + right];
  let total = 0;
  for (let i = start; i < start + count; i++) total += into[i] = scores[i] > top - 12 ? Math.exp(scores[i] - top) : 0;
  for (let i = start; i < start + count; i++) into[i] *= weight / total;
  into[start + right] -= weight;
  return margin + Math.log(total);
}

/** Each word chooses its head among all the words. */
function arcLoss(arena: Arena, outputs: Matrix, gradient: Float32Array, first: number, heads: number[]): number {
  const { columns, values } = outputs;
  const n = heads.length;
  const arcs = arcScores(arena, outputs, first, n);
  let loss = 0;
  heads.forEach((right, dependent) => {
    loss += softmaxLoss(arcs, arcs, dependent * n, n, right < 0 ? dependent : right);
    const own = (first + dependent) * columns;
    gradient[own + OUTPUT.root] = arcs[dependent * n + dependent];
    for (let head = 0; head < n; head++) {
      const slope = arcs[dependent * n + head];
      if (head === dependent || Math.abs(slope) < 1e-4) continue;
      const other = (first + head) * columns;
      gradient[own + OUTPUT.reachUp + reachOf(head, dependent)] += slope;
      gradient[other + OUTPUT.reachDown + reachOf(head, dependent)] += slope;
      for (let i = 0; i < ARC_WIDTH; i++) {
        gradient[own + OUTPUT.asDependent + i] += slope * values[other + OUTPUT.asHead + i];
        gradient[other + OUTPUT.asHead + i] += slope * values[own + OUTPUT.asDependent + i];
      }
    }
  });
  return loss;
}

const rowsOfHeads = (trees: number[][]): number[] => {
  let first = 0;
  return trees.flatMap((heads) => {
    const offset = (first += heads.length) - heads.length;
    return heads.map((head) => (head < 0 ? -1 : head + offset));
  });
};

/** Learns tags, arcs and relations together, and can annotate sentences at any point on the way. */
export class ParserTrainer {
  private readonly start: ParserModel;
  private readonly random: Random;
  private readonly trainer: NetworkTrainer;
  private readonly labeller: Matrix;
  private readonly annotator: Annotator;
  private readonly moveLabeller: Optimizer;

  constructor(start: ParserModel, dropout: number, random: Random) {
    this.start = start;
    this.random = random;
    this.trainer = new NetworkTrainer(start.network, dropout, random);
    this.labeller = matrixOf(start.labeller);
    this.annotator = new Annotator(this.trainer.runner, this.labeller, start.relations);
    this.moveLabeller = adam(this.labeller);
  }

  /** One rise and fall of the learning rate. */
  train(examples: TreeExample[], epochs: number, report: (done: number, loss: number) => void): void {
    let loss = 0;
    for (const [batch, done] of batchesOf(examples, ({ heads }) => heads.length, epochs, this.random)) {
      loss += (this.step(batch, rateAt(done, PEAK_RATE)) - loss) * (loss ? 0.01 : 1);
      report(done, loss);
    }
  }

  private step(batch: TreeExample[], rate: number): number {
    const trees = batch.map(({ heads }) => heads);
    const rows = joined(batch.map((example) => example.rows()));
    const size = rows.length / FEATURE.count;
    let loss = 0;
    this.trainer.learn(
      { rows, size, scans: lineScans(trees.map(({ length }) => length)) },
      rate,
      (outputs, gradient) => {
        const { columns, values } = outputs;
        let first = 0;
        for (const { tags, heads, keep } of batch) {
          loss += arcLoss(this.trainer.runner.arena, outputs, gradient, first, heads);
          for (let word = 0; word < heads.length; word++) {
            const at = first++ * columns;
            softmaxLoss(values, gradient, at + OUTPUT.tags, this.start.tags.length, tags[word], WEIGHT.tag);
            if (keep) gradient[at + OUTPUT.kept] = WEIGHT.kept * (sigmoid(values[at + OUTPUT.kept]) - keep[word]);
          }
        }
        const relations = batch.flatMap((example) => example.relations);
        this.learnRelations(outputs, gradient, rowsOfHeads(trees), relations, rate);
      },
    );
    return loss / size;
  }

  private learnRelations(outputs: Matrix, gradient: Float32Array, heads: number[], relations: number[], rate: number) {
    const { arena } = this.trainer.runner;
    const arcs = arcsToLabel(arena, outputs, heads);
    const scores = arena.hold(arcs.times(this.labeller));
    const ofScores = arena.zeros(scores.rows, scores.columns);
    heads.forEach((head, word) => {
      const start = relationsAt(scores, word, head);
      softmaxLoss(scores.values, ofScores.values, start, scores.columns / 2, relations[word], WEIGHT.relation);
    });
    const [ofLabeller, ofArcs] = throughLayer(arena, arcs, this.labeller, ofScores);
    this.moveLabeller(ofLabeller.values, rate);
    heads.forEach((head, word) => {
      if (head < 0) return;
      for (let i = 0, at = word * LABEL_WIDTH; i < LABEL_WIDTH; i++, at++) {
        const slope = ofArcs.values[at] * Number(arcs.values[at] > 0);
        gradient[word * outputs.columns + OUTPUT.labelAsDependent + i] += slope;
        gradient[head * outputs.columns + OUTPUT.labelAsHead + i] += slope;
      }
    });
  }

  annotate(rows: Int32Array, advise: Advice): Annotation {
    return this.annotator.annotate(embed(this.trainer.embeddings, rows, rows.length / FEATURE.count), advise);
  }

  result(): ParserModel {
    return { ...this.start, network: this.trainer.result(), labeller: layerOf(this.labeller) };
  }
}
