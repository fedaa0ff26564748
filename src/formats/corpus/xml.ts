import { Parser } from 'htmlparser2';
import { getOrCreate } from '../../base/collections.ts';
import type { Pair } from '../../evaluate/pair.ts';
import { type Entry, entryOf } from '../lines.ts';
import { plainPair } from './record.ts';

/**
 * Clarke and Lapata's `<original id=…>` and `<compressed id=…>`, joined by id, or by order where there is none.
 * The published files leave their ids unquoted, so a strict XML parser would refuse them.
 */
export function readXmlCorpus(text: string): Entry<Pair>[] {
  const items = new Map<string, { line: number; text?: string; references: string[] }>();
  let [content, id, line, cursor, unnamed] = ['', '', 1, 0, 0];
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        if (name !== 'original' && name !== 'compressed') return;
        for (; cursor < parser.startIndex; cursor++) if (text[cursor] === '\n') line++;
        [content, id] = ['', attributes.id ?? `#${name === 'original' ? ++unnamed : unnamed}`];
      },
      ontext: (piece) => (content += piece),
      onclosetag(name, isImplied) {
        if (name !== 'original' && name !== 'compressed') return;
        const item = getOrCreate(items, id, () => ({ line, references: [] }));
        const sentence = isImplied ? '' : content.replace(/\s+/g, ' ').trim();
        if (name === 'original') item.text = sentence;
        else item.references.push(sentence);
      },
    },
    { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true },
  );
  parser.end(text);
  return [...items.values()].map((item) =>
    entryOf(item.line, item.text ?? '', () => plainPair(item.line, item.text, item.references)),
  );
}
