import { covers, overlaps, type Span } from '../../base/span.ts';
import type { Marks } from '../../formats/workspace.ts';
import type { Edits } from '../../rules/labels.ts';
import type { Label } from '../../rules/rule.ts';
import { type Node, nodeKey, type Parse } from '../../syntax/tree.ts';

/** A parse, with where its text starts in the text that the marks are about. */
export interface Placed {
  parse: Parse;
  offset: number;
}

const charsOf = ({ parse, offset }: Placed, { start, end }: Span): Span => ({
  start: offset + parse.tokens[start].start,
  end: offset + parse.tokens[end - 1].end,
});
const isSame = (a: Span, b: Span) => a.start === b.start && a.end === b.end;

export function editsOf(marks: Marks, placed: Placed): Edits {
  const edits: Edits = { labels: {}, pinned: [], struck: [] };
  for (const mark of marks.labels) {
    const node = placed.parse.nodes.find((own) => own.category === mark.category && isSame(charsOf(placed, own), mark));
    if (node) edits.labels[nodeKey(node)] = mark.label;
  }
  placed.parse.tokens.forEach((_, token) => {
    const mark = marks.words.find((own) => overlaps(own, charsOf(placed, { start: token, end: token + 1 })));
    if (mark) edits[mark.keep ? 'pinned' : 'struck'].push(token);
  });
  return edits;
}

/** Undefined gives the node back to the rules. */
export function withLabel(marks: Marks, placed: Placed, node: Node, label: Label | undefined): Marks {
  const own = { ...charsOf(placed, node), category: node.category };
  const others = marks.labels.filter((mark) => !isSame(mark, own) || mark.category !== own.category);
  return { ...marks, labels: label === undefined ? others : [...others, { ...own, label }] };
}

/** Pins or strikes the characters of a span, or with undefined frees them. */
export function withWords(marks: Marks, span: Span, keep: boolean | undefined): Marks {
  const others = marks.words.flatMap((mark) =>
    overlaps(mark, span)
      ? [
          { ...mark, end: span.start },
          { ...mark, start: span.end },
        ].filter(({ start, end }) => start < end)
      : mark,
  );
  return { ...marks, words: keep === undefined ? others : [...others, { start: span.start, end: span.end, keep }] };
}

export const withTokens = (marks: Marks, placed: Placed, tokens: Span, keep: boolean | undefined): Marks =>
  withWords(marks, charsOf(placed, tokens), keep);

/** The stretch of `before` that an edit replaced. */
export function changedSpan(before: string, after: string): Span {
  let [start, tail] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  while (tail < shorter - start && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { start, end: before.length - tail };
}

/** Marks follow their words through an edit. One whose words were replaced goes with them. */
export function shiftMarks(marks: Marks, before: string, after: string): Marks {
  const changed = changedSpan(before, after);
  const growth = after.length - before.length;
  const shift = <T extends Span>(mark: T): T[] => {
    if (mark.end <= changed.start) return [mark];
    if (mark.start >= changed.end) return [{ ...mark, start: mark.start + growth, end: mark.end + growth }];
    return covers(mark, changed) && !covers(changed, mark) ? [{ ...mark, end: mark.end + growth }] : [];
  };
  return { labels: marks.labels.flatMap(shift), words: marks.words.flatMap(shift) };
}
