import { FolderOpen } from 'lucide-react';
import { counted } from '../../base/collections.ts';
import { EncodingSelect, FileButton, Message, Select } from '../widgets/controls.tsx';
import { openCorpus, useLab } from './lab.ts';
import { SAMPLE_CORPORA } from './samples.ts';

export function CorpusCard() {
  const { corpus, attempt, isOpening } = useLab();
  const { files = [], columns = {}, encoding = 'utf-8', names, error } = attempt ?? {};
  const isSample = Object.values(SAMPLE_CORPORA).includes(files[0]);
  const choices = [['', 'automatic'] as const, ...(names ?? [])];
  const references = columns.references ?? [];
  const setReference = (place: number, name: string) => {
    const chosen = references.toSpliced(place, 1, name).filter(Boolean);
    void openCorpus(files, { ...columns, references: chosen.length ? chosen : undefined });
  };
  return (
    <section className="card padded stack" aria-label="Corpus" aria-busy={isOpening}>
      <h2>Corpus</h2>
      <p role="status">
        {isOpening
          ? 'Reading…'
          : corpus && (
              <>
                <b>{corpus.name}</b>: {counted(corpus.size, 'pair')}
                {corpus.references > 1 && `, with up to ${corpus.references} references each`}
              </>
            )}
      </p>
      {error && <Message>{error}</Message>}
      {corpus && corpus.brokenCount > 0 && !error && (
        <details>
          <summary className="bad">{counted(corpus.brokenCount, 'row')} could not be read</summary>
          <pre tabIndex={0}>
            {[...corpus.broken, ...(corpus.brokenCount > corpus.broken.length ? ['…'] : [])].join('\n')}
          </pre>
        </details>
      )}
      <div className="row wraps">
        <FileButton
          multiple
          onFiles={(own) => openCorpus(own)}
          title="JSON Lines, CSV, TSV, Google’s JSON, Clarke and Lapata’s XML, or parallel text files; gzipped or not"
        >
          <FolderOpen size={15} /> Open files
        </FileButton>
        {Object.entries(SAMPLE_CORPORA).map(([language, file]) => (
          <button key={language} onClick={() => openCorpus([file], {}, 'utf-8')}>
            {language} sample
          </button>
        ))}
      </div>
      {!isSample && attempt && (
        <div className="row wraps">
          <EncodingSelect value={encoding} onChange={(own) => openCorpus(files, columns, own)} />
          {names && (
            <Select
              label="Sentence column"
              value={columns.text ?? ''}
              options={choices}
              onChange={(text) => openCorpus(files, { ...columns, text: text || undefined })}
            />
          )}
          {names &&
            [...references, '']
              .slice(0, names.length - 1)
              .map((name, place) => (
                <Select
                  key={place}
                  label={place ? `Reference ${place + 1}` : 'Reference column'}
                  value={name}
                  options={place ? [['', 'none'], ...names] : choices}
                  onChange={(own) => setReference(place, own)}
                />
              ))}
        </div>
      )}
    </section>
  );
}
