import { checkLimit, LIMITS } from '../base/limits.ts';
import { lineGroups } from './input.ts';
import type { Item, Task } from './items.ts';

export interface Batch {
  items: Item[];
  /** How many bytes of the input have been read by its end. */
  bytes: number;
}

const BATCH_CHARS = 16_000;
/** Past this, text without blank lines is cut where a line ends in a long word and a stop, which is no abbreviation. */
const LONG_PARAGRAPH = 20_000;
const SURE_ENDING = /(?:\p{Ll}{6}[.?!]|[。？！])["”’]?\s*$/u;

/** Whether an item is complete before this line. */
function endsBefore({ from, whole }: Task, sofar: string, previous: string, line: string): boolean {
  if (from === 'lines' || from === 'jsonl') return true;
  if (whole || !line.trim()) return false;
  if (from === 'penn')
    return line.startsWith('(') && sofar.length > BATCH_CHARS && (/^\((?:ROOT\b|\s*\()/.test(line) || !previous.trim());
  return (
    (!previous.trim() && sofar.trim() !== '') ||
    (from === 'text' && sofar.length > LONG_PARAGRAPH && SURE_ENDING.test(previous.slice(-20)))
  );
}

/** Cuts the input into items, and passes them on as they arrive, so that a pipe is answered line by line. */
export async function* batchesOf(task: Task, file: string | undefined, encoding?: string): AsyncGenerator<Batch> {
  const isLinewise = task.from === 'lines' || task.from === 'jsonl';
  let current: Item = { text: '', line: 1, offset: 0 };
  let [previous, number, read] = ['', 0, 0];
  for await (const { lines, bytes } of lineGroups(file, encoding)) {
    let [items, size]: [Item[], number] = [[], 0];
    const close = () => {
      if (!current.text) return;
      items.push(current);
      size += current.text.length;
      current = { text: '', line: number + 1, offset: current.offset + current.text.length };
    };
    for (const line of lines) {
      if (endsBefore(task, current.text, previous, line)) close();
      current.text += previous = line;
      number++;
      checkLimit(
        current.text.length,
        LIMITS.documentChars,
        task.whole ? 'The text' : `The paragraph at line ${current.line}`,
        'or more characters',
      );
      if (isLinewise) close();
      if (size < BATCH_CHARS) continue;
      yield { items, bytes };
      [items, size] = [[], 0];
    }
    if (items.length > 0) yield { items, bytes };
    read = bytes;
  }
  if (current.text) yield { items: [current], bytes: read };
}
