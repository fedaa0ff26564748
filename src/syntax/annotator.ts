import { maxBy, range, sum } from '../base/collections.ts';
import { highest, type Matrix } from '../learn/matrix.ts';
import type { Runner } from '../learn/network.ts';
import { lineScans } from '../learn/scans.ts';
import { arcScores, arcsToLabel, OUTPUT, relationsAt } from './parser.ts';
import { bestTree } from './projective.ts';

/** A sentence's tags and relations as numbers, with -1 for one that the model does not have. */
export interface Annotation {
  tags: number[];
  heads: number[];
  relations: number[];
}

/** Adds what else is known of a tree to the scores of its arcs. */
export type Advice = (arcs: Float32Array) => void;

/** Universal Dependencies allows a word one subject and one object. */
const SINGLE_ROLES = [/^[nc]subj(?::pass)?$/, /^obj$/];
/** In log odds: the most that is given up to be rid of a second one. */
const MOST_LOSS = 7;
const MOST_REPAIRS = 3;

/** Turns the network's outputs into a labelled tree. */
export class Annotator {
  private readonly runner: Runner;
  private readonly labeller: Matrix;
  /** For each relation, its place in `SINGLE_ROLES` or -1. */
  private readonly roles: number[];

  constructor(runner: Runner, labeller: Matrix, relations: string[]) {
    this.runner = runner;
    this.labeller = labeller;
    this.roles = relations.map((relation) => SINGLE_ROLES.findIndex((role) => role.test(relation)));
  }

  annotate(embedded: Matrix, advise?: Advice): Annotation {
    const { runner, roles } = this;
    const n = embedded.rows;
    const outputs = runner.run(embedded, lineScans([n]));
    const { columns, values } = outputs;
    const arcs = arcScores(runner.arena, outputs, 0, n);
    advise?.(arcs);
    const scoreOf = (heads: number[]) => sum(heads.map((head, word) => arcs[word * n + (head < 0 ? word : head)]));
    let heads = bestTree(arcs, n);
    const tags = heads.map((_, word) => highest(values, word * columns + OUTPUT.tags, columns - OUTPUT.tags));

    // Arcs are scored one by one, so two words can take one role. Then one of them takes another head, or relation.
    for (let repairs = 0; ; repairs++) {
      const scores = runner.arena.hold(arcsToLabel(runner.arena, outputs, heads).times(this.labeller));
      const at = (word: number) => relationsAt(scores, word, heads[word]);
      const relations = heads.map((head, word) => (head < 0 ? -1 : highest(scores.values, at(word), roles.length)));
      const rivals = repairs < MOST_REPAIRS ? this.rivalsIn(heads, relations) : [];
      const mends = rivals.flatMap((word) => {
        const place = word * n + heads[word];
        const moved = bestTree(arcs.with(place, arcs[place] - MOST_LOSS), n);
        const fit = (relation: number) => scores.values[at(word) + relation];
        const others = range(roles.length).filter((other) => roles[other] !== roles[relations[word]]);
        const relation = maxBy(others, fit) ?? relations[word];
        return [
          { word, relation, gain: fit(relation) - fit(relations[word]) },
          { word, moved, gain: moved[word] === heads[word] ? -Infinity : scoreOf(moved) - scoreOf(heads) },
        ];
      });
      const mend = maxBy(mends, ({ gain }) => gain);
      if (!mend || mend.gain < -MOST_LOSS) return { tags, heads, relations };
      if (!mend.moved) return { tags, heads, relations: relations.with(mend.word, mend.relation) };
      arcs[mend.word * n + heads[mend.word]] -= MOST_LOSS;
      heads = mend.moved;
    }
  }

  /** Two dependents of one word that have the same single role, or none. */
  private rivalsIn(heads: number[], relations: number[]): number[] {
    const holders: number[] = [];
    for (let word = 0; word < heads.length; word++) {
      if (relations[word] < 0 || this.roles[relations[word]] < 0) continue;
      const rival = holders.find(
        (other) => heads[other] === heads[word] && this.roles[relations[other]] === this.roles[relations[word]],
      );
      if (rival !== undefined) return [rival, word];
      holders.push(word);
    }
    return [];
  }
}
