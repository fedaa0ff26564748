import { useEffect, useState } from 'react';
import { Message, Tabs } from '../widgets/controls.tsx';
import { dropsFiles } from '../widgets/hooks.ts';
import { BoxPlots } from './BoxPlots.tsx';
import { CorpusCard } from './CorpusCard.tsx';
import { GridCard } from './GridCard.tsx';
import { openCorpus, useLab } from './lab.ts';
import { PaperTables } from './PaperTables.tsx';
import { RatePanel } from './RatePanel.tsx';
import { ResultsTable } from './ResultsTable.tsx';
import { SAMPLE_CORPORA } from './samples.ts';
import { SentenceList } from './SentenceList.tsx';
import { TrainCard } from './TrainCard.tsx';

const VIEWS = { Table: ResultsTable, 'Papers’ tables': PaperTables, 'Box plots': BoxPlots, Sentences: SentenceList };
const NAMES = [...(Object.keys(VIEWS) as (keyof typeof VIEWS)[]), 'Rate'] as const;

export default function Evaluate() {
  const { results, error, corpus } = useLab();
  const [name, setName] = useState<(typeof NAMES)[number]>('Table');
  useEffect(() => {
    if (!useLab.getState().corpus && !useLab.getState().isOpening) void openCorpus([SAMPLE_CORPORA.English]);
  }, []);
  const View = name === 'Rate' ? undefined : VIEWS[name];
  const count = (pairs = 0) => pairs.toLocaleString('en');
  return (
    <div className="evaluate" {...dropsFiles((files) => openCorpus(files))}>
      <div className="stack side">
        <CorpusCard />
        <GridCard />
        <TrainCard />
      </div>
      <section className="card pane" aria-label="Results" aria-busy={results?.state === 'running'}>
        <div className="bar">
          <Tabs label="Results" names={NAMES} current={name} onChange={setName} />
          <span
            className="muted grows ends"
            role="status"
            aria-label="Progress"
            aria-live={results?.state === 'running' ? 'off' : 'polite'}
          >
            {results &&
              `${{ running: 'Running', done: 'Done', cancelled: 'Cancelled' }[results.state]}: ${count(results.done)} of ${count(corpus?.size)} pairs in ${(results.milliseconds / 1000).toFixed(1)} s`}
          </span>
          {results?.state === 'running' && (
            <progress aria-label="Pairs scored" value={results.done} max={corpus?.size} />
          )}
        </div>
        {error && <Message>{error}</Message>}
        <div className="panel" role="tabpanel" aria-label={name} tabIndex={0}>
          {!View ? (
            <RatePanel />
          ) : results?.summaries.length ? (
            <View results={results} />
          ) : (
            <p className="empty">
              {results?.state === 'running' ? 'The first results are on their way.' : 'Choose a grid, and run it.'}
            </p>
          )}
        </div>
      </section>
    </div>
  );
}
