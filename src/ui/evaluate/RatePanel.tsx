import { useMemo, useState } from 'react';
import { counted } from '../../base/collections.ts';
import { CRITERIA, type Criterion, ratingKey, summarizeRatings } from '../../evaluate/ratings.ts';
import { writeCsv } from '../../formats/csv.ts';
import { readFileText } from '../../formats/decode.ts';
import { readRatings, writeRatings } from '../../formats/ratings-file.ts';
import { hashText } from '../../learn/hash.ts';
import { onShelf } from '../engine/client.ts';
import { notify } from '../state/notices.ts';
import { FileButton, NumberField } from '../widgets/controls.tsx';
import { download, downloadCsv } from '../widgets/files.ts';
import { useAnswer } from '../widgets/hooks.ts';
import { type Results, titleOf, useLab } from './lab.ts';
import { spread } from './PaperTables.tsx';
import { addRatings, REFERENCE, useRatings } from './ratings.ts';

const QUESTIONS: Record<Criterion, string> = {
  importance: 'Importance: does it keep what matters?',
  grammaticality: 'Grammaticality: is it well formed?',
};

function Sheet({ results: { runs }, rater, count }: { results: Results; rater: string; count: number }) {
  const ratings = useRatings((state) => state.ratings);
  const [grades, setGrades] = useState<Partial<Record<Criterion, number>>>({});
  const question = useMemo(() => {
    const rows = runs.flatMap(({ system }, row) => (typeof system === 'string' ? [] : row));
    return () => onShelf((engine) => engine.ratingSheet(rows, count, hashText(rater)));
  }, [runs, count, rater]);
  const { value: sheet = [], isPending } = useAnswer(question);
  const items = sheet.flatMap(({ sentence, outputs }) =>
    outputs.map(({ run, output }) => ({ rater, sentence, output, system: run < 0 ? REFERENCE : titleOf(runs[run]) })),
  );
  const rated = new Set(ratings.map(ratingKey));
  const left = items.filter((item) => !rated.has(ratingKey(item)));
  if (isPending) return null;
  if (left.length === 0) return <p role="status">You have rated all {counted(items.length, 'output')}.</p>;
  const [{ sentence, output }] = left;
  const grade = (criterion: Criterion, value: number) => {
    const { importance, grammaticality }: typeof grades = { ...grades, [criterion]: value };
    setGrades(importance && grammaticality ? {} : { importance, grammaticality });
    // Systems that gave the same output share one judgement.
    const alike = left.filter((item) => item.sentence === sentence && item.output === output);
    if (importance && grammaticality)
      void addRatings(alike.map((item) => ({ ...item, importance, grammaticality, at: Date.now() })));
  };
  return (
    <div className="sheet stack">
      <p className="muted" role="status">
        {items.length - left.length} of {items.length} rated. 1 is worst and 5 is best.
      </p>
      <p className="prose muted">{sentence}</p>
      <p className="prose large">{output}</p>
      {CRITERIA.map((criterion) => (
        <div key={criterion} className="row wraps" role="group" aria-label={criterion}>
          <span className="question">{QUESTIONS[criterion]}</span>
          <div className="segments">
            {[1, 2, 3, 4, 5].map((value) => (
              <button key={value} aria-pressed={grades[criterion] === value} onClick={() => grade(criterion, value)}>
                {value}
              </button>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

async function merge(files: File[]): Promise<void> {
  const added = (await Promise.all(files.map(async (file) => readRatings(await readFileText(file))))).flat();
  await addRatings(added);
  notify(`Merged ${counted(added.length, 'rating')}.`);
}

export function RatePanel() {
  const results = useLab((lab) => (lab.results?.state === 'done' ? lab.results : undefined));
  const ratings = useRatings((state) => state.ratings);
  const [name, setName] = useState('');
  const [count, setCount] = useState<number | undefined>(20);
  const [rater, setRater] = useState<string>();
  return (
    <div className="stack loose">
      {!results ? (
        <p className="muted">
          Run a grid, then rate its outputs here. They come shuffled and unnamed, with the reference among them.
        </p>
      ) : rater ? (
        <Sheet results={results} rater={rater} count={count ?? 20} />
      ) : (
        <form className="row wraps" data-own-undo onSubmit={(event) => (event.preventDefault(), setRater(name.trim()))}>
          <label className="field">
            <span>Your name</span>
            <input required value={name} onChange={(event) => setName(event.target.value)} />
          </label>
          <NumberField label="Sentences" value={count} min={1} max={1000} placeholder={20} onChange={setCount} />
          <button className="primary">Start rating</button>
        </form>
      )}
      {ratings.length > 0 && (
        // Closed while rating, since the figures would tell which system an output came from.
        <details open={!rater}>
          <summary>Mean ± deviation</summary>
          <table className="numbers">
            <thead>
              <tr>
                {['System', 'Importance', 'Grammaticality', 'Ratings', 'Raters'].map((title) => (
                  <th key={title}>{title}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {summarizeRatings(ratings).map((own) => (
                <tr key={own.system}>
                  <th scope="row">{own.system}</th>
                  {[spread(own.importance), spread(own.grammaticality), own.count, own.raters].map((cell, column) => (
                    <td key={column}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </details>
      )}
      <div className="row wraps">
        <button
          disabled={ratings.length === 0}
          onClick={() => download('ratings.secateur.json', writeRatings(ratings))}
        >
          Export ratings
        </button>
        <button
          disabled={ratings.length === 0}
          onClick={() =>
            downloadCsv(
              'ratings.csv',
              writeCsv(ratings.map((rating) => ({ ...rating, at: new Date(rating.at).toISOString() }))),
            )
          }
        >
          As CSV
        </button>
        <FileButton multiple onFiles={merge}>
          Merge another rater’s file…
        </FileButton>
      </div>
    </div>
  );
}
