import { maxBy, sum } from '../base/collections.ts';

/** One way to shorten a sentence. */
export interface Choice {
  length: number;
  score: number;
}

/** The latest of a chain of departures from the priced choices, with what they add up to. */
interface Departure {
  sentence: number;
  choice: Choice;
  loss: number;
  previous?: Departure;
}

const totalLength = (choices: Choice[]) => sum(choices.map(({ length }) => length));

/** Each sentence's best choice when a unit of length costs `price`. */
function atPrice(curves: Choice[][], price: number): Choice[] {
  return curves.map((curve) => maxBy(curve, ({ length, score }) => score - price * length) as Choice);
}

/** The price at which the total crosses `target`, and choices, all best at that price, that come close to it. */
function priceFor(curves: Choice[][], target: number): { price: number; choices: Choice[] } {
  const steepest = curves.reduce(
    (most, curve) => curve.reduce((own, { score }) => Math.max(own, Math.abs(score)), most),
    1,
  );
  let [low, high] = [-4 * steepest, 4 * steepest];
  for (let round = 0; round < 56; round++) {
    const middle = (low + high) / 2;
    if (totalLength(atPrice(curves, middle)) > target) low = middle;
    else high = middle;
  }
  const [longer, choices] = [atPrice(curves, low), atPrice(curves, high)];
  let room = target - totalLength(choices);
  longer.forEach((choice, sentence) => {
    const growth = choice.length - choices[sentence].length;
    if (growth > room) return;
    choices[sentence] = choice;
    room -= growth;
  });
  return { price: high, choices };
}

/**
 * Picks one choice from each curve, with the best total score for a total length in [min, max], or the nearest length.
 *
 * This is a multiple-choice knapsack. A price on length gives a bound and nearly the answer. A dynamic program then tries
 * only the departures from it that lose less than the remaining gap, which are few however long the text is.
 */
export function shareOut(curves: Choice[][], min: number, max: number): Choice[] {
  const free = atPrice(curves, 0);
  if (totalLength(free) >= min && totalLength(free) <= max) return free;
  const [shortest, longest] = [-1, 1].map((sign) =>
    curves.map((curve) => maxBy(curve, ({ length }) => sign * length) as Choice),
  );
  if (totalLength(shortest) >= max) return shortest;
  if (totalLength(longest) <= min) return longest;

  const target = totalLength(free) > max ? max : min;
  const { price, choices } = priceFor(curves, target);
  const base = totalLength(choices);
  const lossOf = (sentence: number, { length, score }: Choice) =>
    Math.max(0, choices[sentence].score - score + price * (length - choices[sentence].length));
  // An optimum differs from the priced choices in at most twice as many sentences as the widest curve is wide.
  const widest = longest.reduce((most, { length }, sentence) => Math.max(most, length - shortest[sentence].length), 1);
  const distance = (change: number) => Math.max(0, min - base - change, base + change - max);

  for (let allowed = 1e-4; ; allowed *= 4) {
    let sawAll = true;
    const states = new Map<number, Departure | undefined>([[0, undefined]]);
    const uses = new Map<string, number>();
    curves.forEach((curve, sentence) => {
      const departures = curve.filter((choice) => {
        const loss = lossOf(sentence, choice);
        if (loss > allowed) return (sawAll = false);
        // A repeated sentence offers the same departure again and again, and only so many can be of use.
        const key = `${choice.length - choices[sentence].length} ${loss}`;
        return (
          choice !== choices[sentence] && (uses.set(key, (uses.get(key) ?? 0) + 1).get(key) as number) <= 2 * widest
        );
      });
      for (const [change, previous] of departures.length ? [...states] : []) {
        for (const choice of departures) {
          const [next, loss] = [
            change + choice.length - choices[sentence].length,
            (previous?.loss ?? 0) + lossOf(sentence, choice),
          ];
          if (loss > allowed) sawAll = false;
          else if (Math.abs(next) <= 2 * widest * widest && (!states.has(next) || loss < (states.get(next)?.loss ?? 0)))
            states.set(next, { sentence, choice, loss, previous });
        }
      }
    });
    const nearest = [...states.keys()].reduce((least, change) => Math.min(least, distance(change)), Infinity);
    const gapOf = (change: number) => (states.get(change)?.loss ?? 0) + price * (target - base - change);
    const best = maxBy(
      [...states.keys()].filter((change) => distance(change) === nearest),
      (change) => -gapOf(change),
    ) as number;
    if (!sawAll && (nearest > 0 || gapOf(best) > allowed)) continue;
    for (let departure = states.get(best); departure; departure = departure.previous)
      choices[departure.sentence] = departure.choice;
    return choices;
  }
}
