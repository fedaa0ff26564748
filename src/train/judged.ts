import type { MarkedSpan } from '../formats/span-file.ts';
import { extentsOf, type Sentence } from '../syntax/sentence.ts';
import { isPunctuation } from '../text/token.ts';
import type { Verdicts } from './deletable.ts';

/**
 * Adds a reader's verdicts on the cuts of real outputs, where this tree has a phrase of just those words. A reader names
 * only the worse fault, so a faulty cut says nothing of the other kind.
 */
export function addJudged(verdicts: Verdicts, { tokens, heads }: Sentence, judged: MarkedSpan[]): Verdicts {
  const isWord = tokens.map(({ text }) => !isPunctuation(text));
  extentsOf(heads).forEach((extent, head) => {
    if (!isWord[head] || heads[head] < 0) return;
    const [first, last] = [isWord.indexOf(true, extent.start), isWord.lastIndexOf(true, extent.end - 1)];
    for (const { start, end, alone, fault } of judged) {
      if (start !== tokens[first].start || end !== tokens[last].end) continue;
      const kind = alone ? 'frame' : 'phrase';
      if (fault !== 'misleading') (verdicts[kind] ??= [])[head] = !fault;
      if (fault !== 'broken') (verdicts[`${kind}Meaning`] ??= [])[head] = !fault;
    }
  });
  return verdicts;
}
