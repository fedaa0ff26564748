import { proxy } from 'comlink';
import { Copy, Download, FolderOpen } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { counted } from '../../base/collections.ts';
import { messageOf } from '../../base/errors.ts';
import { checkLimit, LIMITS } from '../../base/limits.ts';
import { readFileText } from '../../formats/decode.ts';
import { isSubtitles } from '../../formats/subtitle-format.ts';
import { onDesk, setupOf } from '../engine/client.ts';
import type { DocumentView } from '../engine/documents.ts';
import { attempt } from '../state/notices.ts';
import { useStore, useWorkspace } from '../state/store.ts';
import { EncodingSelect, FileButton, IconButton, Message, Pager, TextArea } from '../widgets/controls.tsx';
import { copy, download } from '../widgets/files.ts';
import { dropsFiles, useAnswer } from '../widgets/hooks.ts';
import { Loading } from '../widgets/Setup.tsx';
import { Cues } from './Cues.tsx';
import { DocumentSettings } from './DocumentSettings.tsx';
import { editDocument } from './loans.ts';
import { Prose } from './Prose.tsx';
import { SAMPLES } from './samples.ts';

/** A text field that holds more than this makes the whole page slow. */
const LONGEST_EDITABLE = 100_000;
let keys = 0;

function setSource(text: string, more = {}, kind = ''): void {
  checkLimit(text.length, LIMITS.documentChars, 'The text', 'characters');
  editDocument({ text, ...more }, kind);
}

function summaryOf(view: DocumentView): string {
  if (view.kind === 'subtitles') {
    const { shortened, rewrapped, unchanged, infeasible, error } = view.counts;
    return `${counted(shortened, 'cue')} shortened, ${rewrapped} rewrapped, ${unchanged} untouched${infeasible + error ? `, ${infeasible + error} cannot be made to fit` : ''}`;
  }
  const { before, after, count } = view;
  return `${after.words.toLocaleString('en')} of ${counted(before.words, 'word')} · ${after.chars.toLocaleString('en')} of ${counted(before.chars, 'char')} · ${counted(count, 'sentence')}`;
}

export default function Documents() {
  const document = useWorkspace((workspace) => workspace.document);
  const setup = useStore(useShallow(({ workspace }) => setupOf(workspace)));
  const isShown = useStore(({ tab }) => tab === 'Documents');
  const [page, setPage] = useState(0);
  const [done, setDone] = useState(0);
  const [opened, setOpened] = useState<{ file?: File; encoding: string; error?: string }>({ encoding: 'utf-8' });
  const job = useMemo(() => ({ key: ++keys, setup, document }), [setup, document]);
  const question = useMemo(() => {
    if (!job.document.text.trim() || !isShown) return undefined;
    return async () => ({
      source: job.document.text,
      view: await onDesk(async (engine) =>
        engine.shortenDocument(job.key, job.setup, job.document, page, proxy(setDone)),
      ).finally(() => setDone(0)),
    });
  }, [job, page, isShown]);
  const { value: { view, source = '' } = {}, error, isPending } = useAnswer(question, 80);

  const open = async (file: File | undefined, encoding: string) => {
    try {
      if (file)
        setSource(await readFileText(file, encoding, 4 * LIMITS.documentChars), { name: file.name, revisions: [] });
      setOpened({ file: file && encoding !== 'utf-8' ? file : undefined, encoding });
      setPage(0);
    } catch (failure) {
      setOpened({ file, encoding, error: messageOf(failure) });
    }
  };
  const hasCues = isSubtitles(document.text);
  const name = (
    document.name || (hasCues ? `subtitles.${document.text.includes('WEBVTT') ? 'vtt' : 'srt'}` : 'text.txt')
  ).replace(/(\.\w+)?(?:\.gz)?$/, '.short$1');
  return (
    <div className="documents" {...dropsFiles(([file]) => open(file, opened.encoding))}>
      <DocumentSettings document={document} hasCues={hasCues} />
      <section className="card pane" aria-label="Source">
        <div className="bar">
          <h2 className="clip grows">{document.name || 'Source'}</h2>
          <EncodingSelect value={opened.encoding} onChange={(encoding) => open(opened.file, encoding)} />
          <FileButton onFiles={([file]) => open(file, opened.encoding)}>
            <FolderOpen size={15} /> Open a file
          </FileButton>
          <button disabled={!document.text} onClick={() => editDocument({ text: '', name: '', revisions: [] })}>
            Clear
          </button>
        </div>
        {opened.error && <Message>{opened.error}</Message>}
        {document.text.length > LONGEST_EDITABLE ? (
          <div className="panel prose passages" tabIndex={0} role="group" aria-label="The start of the source">
            <Message kind="note">
              The text has {counted(document.text.length, 'character')}, too many to edit here. This is its start; all
              of it is shortened.
            </Message>
            {document.text.slice(0, 10_000)}
          </div>
        ) : (
          <TextArea
            aria-label="Source text"
            className={hasCues ? undefined : 'prose'}
            placeholder="Paste prose, or SRT or WebVTT subtitles, or drop a file here."
            value={document.text}
            onText={(text) => attempt(() => setSource(text, {}, 'document'))}
          />
        )}
      </section>
      <section className="card pane" aria-label="Shortened" aria-busy={isPending}>
        <div className="bar">
          <h2>Shortened</h2>
          <span className="muted grows" role="status">
            {view && summaryOf(view)}
          </span>
          {isPending && done > 0 && <progress aria-label="Shortening" value={done} />}
          {view && <Pager page={Math.min(page, view.pages - 1)} pages={view.pages} onChange={setPage} />}
          <IconButton
            icon={Copy}
            label="Copy the shortened text"
            disabled={!view || isPending}
            onClick={() => view && copy(view.output)}
          />
          <IconButton
            icon={Download}
            label="Save the shortened text"
            disabled={!view || isPending}
            onClick={() => view && download(name, view.output)}
          />
        </div>
        <Loading />
        {error && (
          <Message>
            {error} <button onClick={() => editDocument({})}>Retry</button>
          </Message>
        )}
        {view?.kind === 'prose' && view.message && (
          <Message>
            {view.failures > 0
              ? `${counted(view.failures, 'sentence')}, marked below, cannot be shortened as asked. For one: ${view.message}`
              : view.message}
          </Message>
        )}
        <div className="panel" tabIndex={0} role="group" aria-label="The shortened text">
          {view?.kind === 'prose' && (
            <Prose source={source} sentences={view.sentences} revisions={document.revisions} />
          )}
          {view?.kind === 'subtitles' && <Cues cues={view.cues} />}
          {!document.text.trim() && (
            <div className="empty stack">
              <p>Deletions show here in place. Click one to restore it.</p>
              <div className="row">
                {Object.entries(SAMPLES).map(([title, text]) => (
                  <button key={title} onClick={() => setSource(text, { name: '', revisions: [] })}>
                    {title}
                  </button>
                ))}
              </div>
            </div>
          )}
        </div>
      </section>
    </div>
  );
}
