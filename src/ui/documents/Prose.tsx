import { SquarePen } from 'lucide-react';
import { Fragment } from 'react';
import { overlaps, type Span } from '../../base/span.ts';
import type { DocumentSentence } from '../../compress/document.ts';
import type { Revision } from '../../formats/workspace.ts';
import { isPunctuation } from '../../text/token.ts';
import { withWords } from '../state/marks.ts';
import { IconButton } from '../widgets/controls.tsx';
import { lend, revise, revisionOf } from './loans.ts';

type Fate = 'kept' | 'cut' | 'restored';

/** Stretches of the sentence with one fate, each with its words, by offsets in the sentence. */
function stretchesOf({ tokens, start: offset }: DocumentSentence, revision?: Revision) {
  const stretches: (Span & { fate: Fate; words: Span[] })[] = [];
  for (const token of tokens) {
    const own = { start: token.start - offset, end: token.end - offset };
    const fate = !token.kept
      ? 'cut'
      : revision?.marks.words.some((mark) => mark.keep && overlaps(mark, own))
        ? 'restored'
        : 'kept';
    if (stretches.at(-1)?.fate !== fate) stretches.push({ ...own, fate, words: [] });
    const last = stretches[stretches.length - 1];
    last.end = own.end;
    if (!isPunctuation(token.text)) last.words.push(own);
  }
  return stretches;
}

function Sentence({ text, result, revision }: { text: string; result: DocumentSentence; revision?: Revision }) {
  const toggle = (words: Span[], keep: true | undefined) => {
    const own = revisionOf(text);
    revise({ ...own, marks: words.reduce((marks, word) => withWords(marks, word, keep), own.marks) });
  };
  const stretches = stretchesOf(result, revision);
  const failed = result.status === 'infeasible' || result.status === 'error';
  return (
    <span className={failed ? 'passage failed' : 'passage'} title={result.message}>
      {stretches.length === 0 && text}
      {stretches.map(({ start, end, fate, words }, index) => {
        const piece = text.slice(start, end);
        const act = () => toggle(words, fate === 'cut' || undefined);
        return (
          <Fragment key={start}>
            {text.slice(stretches[index - 1]?.end ?? 0, start)}
            {fate === 'kept' || words.length === 0 ? (
              <span className={fate}>{piece}</span>
            ) : (
              // A button element cannot wrap across lines as a run of text does.
              <span
                className={fate}
                role="button"
                tabIndex={0}
                aria-label={`${fate === 'cut' ? 'Restore' : 'Free'} “${piece}”`}
                onClick={act}
                onKeyDown={(event) => /^(?:Enter| )$/.test(event.key) && (event.preventDefault(), act())}
              >
                {piece}
              </span>
            )}
          </Fragment>
        );
      })}
      <IconButton
        icon={SquarePen}
        label={`Open “${text.slice(0, 30)}…” in the workbench`}
        onClick={() => lend(text, result)}
      />
    </span>
  );
}

export function Prose({
  source,
  sentences,
  revisions,
}: {
  source: string;
  sentences: (DocumentSentence & { gap: string })[];
  revisions: Revision[];
}) {
  return (
    <div className="prose passages">
      {sentences.map((result) => {
        const text = source.slice(result.start, result.end);
        return (
          <Fragment key={result.start}>
            {result.gap}
            <Sentence text={text} result={result} revision={revisions.find(({ sentence }) => sentence === text)} />
          </Fragment>
        );
      })}
    </div>
  );
}
