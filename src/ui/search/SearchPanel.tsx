import { CircleCheck, Download, Pin, RotateCw, Settings2, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { counted } from '../../base/collections.ts';
import type { Solving } from '../../formats/workspace.ts';
import { explainResult } from '../../solvers/search/trace.ts';
import { attempt } from '../state/notices.ts';
import { formatNumber, formatTime } from '../widgets/Chart.tsx';
import { IconButton, Message } from '../widgets/controls.tsx';
import { download, downloadCsv } from '../widgets/files.ts';
import { Popover } from '../widgets/Popover.tsx';
import { BoundsChart } from './BoundsChart.tsx';
import { DcaChart } from './DcaChart.tsx';
import { Lanes } from './Lanes.tsx';
import { pageSettings, type Run, type Runner } from './runner.ts';
import { SearchOptions } from './SearchOptions.tsx';
import { SearchTree } from './SearchTree.tsx';
import { Transport } from './Transport.tsx';

const SOLVER_TITLES = { pdcabb: 'PDCABB', dca: 'DCA', highs: 'HiGHS' };
const AGREEMENT = 1e-5;

function effortOf({ result, trace, solving }: Run): string {
  const last = trace.steps.at(-1);
  const [nodes, time] = [result?.nodes ?? last?.solved ?? 0, result?.milliseconds ?? last?.at ?? 0];
  return `${SOLVER_TITLES[solving.solver]}: ${counted(nodes, 'node')} in ${formatTime(time)}, ${counted(trace.workers, 'worker')}`;
}

function Status({ run }: { run: Run }) {
  const { result, error, expected, solving, size } = run;
  const shortfall =
    expected === undefined || result?.status !== 'optimal' ? 0 : expected - (result.objective as number);
  const disagrees = Math.abs(shortfall) > AGREEMENT + (solving.settings.epsilon4 ?? 0);
  const detail = (
    <span className="muted" title={`${counted(size.variables, 'variable')}, ${counted(size.rows, 'row')}`}>
      {effortOf(run)}
    </span>
  );
  if (error) return <span className="bad">{error}</span>;
  if (!result) return <>Searching… {detail}</>;
  if (disagrees)
    return (
      <span className="bad">The solvers disagree by {formatNumber(shortfall, 3)}, which is a fault in Secateur.</span>
    );
  if (result.status !== 'optimal') {
    return (
      <>
        <b>{explainResult(result)}</b> {detail}
      </>
    );
  }
  return (
    <>
      <b className="good">
        <CircleCheck size={15} /> Proved optimal: {formatNumber(result.objective as number, 7)}
      </b>{' '}
      {detail}
    </>
  );
}

async function saveTrace({ trace, names, solving }: Run, format: 'json' | 'csv'): Promise<void> {
  const { traceToCsv, traceToJson } = await import('../../formats/trace-file.ts');
  if (format === 'csv') downloadCsv('trace.csv', traceToCsv(trace, names));
  else download('trace.json', traceToJson(trace, names, pageSettings(solving)));
}

interface Props {
  runner: Runner;
  solving: Solving;
  onSolving: (solving: Solving) => void;
  onRun: () => void;
  /** More items for the export menu. */
  exports?: ReactNode;
  /** Whether the program is a sentence's, and so can be written in two forms. */
  hasForms?: boolean;
}

export function SearchPanel({ runner, solving, onSolving, onRun, exports, hasForms }: Props) {
  const { store } = runner;
  const { run, message, isStale, cursor, selectedNode, pinned } = useStore(store);
  const isRunning = run !== undefined && !run.result && !run.error && !isStale;
  const place = cursor ?? run?.trace.steps.length ?? 0;
  const step = run?.trace.steps[place - 1];
  const closedAtRoot =
    run?.result?.status === 'optimal' &&
    run.solving.solver === 'pdcabb' &&
    run.result.nodes === 1 &&
    run.trace.runs.length === 0;
  return (
    <section className="card search" aria-label="Search" aria-busy={isStale || isRunning}>
      <div className="bar">
        <Transport runner={runner} />
        <div className="status grows" role="status" aria-label="Search status" aria-live={isRunning ? 'off' : 'polite'}>
          {run && !isStale && <Status run={run} />}
        </div>
        <div className="row">
          {isRunning ? (
            <button onClick={() => runner.stop()}>
              <Square size={12} /> Stop
            </button>
          ) : (
            <IconButton icon={RotateCw} label="Run again" onClick={onRun} />
          )}
          <IconButton
            icon={Pin}
            label={pinned ? 'Unpin the earlier run' : 'Pin this run, to compare the next with it'}
            aria-pressed={!!pinned}
            disabled={!pinned && !run?.result}
            onClick={() => store.setState({ pinned: pinned ? undefined : run })}
          />
          <Popover label="Solver options" icon={Settings2}>
            <SearchOptions solving={solving} onChange={onSolving} hasForms={hasForms} />
          </Popover>
          <Popover label="Export search" icon={Download} menu>
            {(['json', 'csv'] as const).map((format) => (
              <button key={format} disabled={!run} onClick={() => run && attempt(() => saveTrace(run, format))}>
                Trace as {format.toUpperCase()}
              </button>
            ))}
            {exports}
          </Popover>
        </div>
      </div>
      {pinned && (
        <p className="compared">
          <i className="key pinned" /> Pinned: {effortOf(pinned)}
          {hasForms && `, ${pinned.solving.form} form`}
          {Object.entries(pinned.solving.settings).map(([name, value]) => `, ${name} ${value}`)}
        </p>
      )}
      {!run && <p className="empty">{message}</p>}
      {run && (
        <div className={isStale ? 'charts stale' : 'charts'}>
          <BoundsChart run={run} pinned={pinned} cursor={place} />
          {run.solving.solver === 'highs' ? (
            <p className="empty rest">HiGHS reports its bounds, but not its tree.</p>
          ) : closedAtRoot && hasForms ? (
            <div className="rest">
              <Message kind="note">
                The root’s relaxation is already binary, so there is nothing to branch on.{' '}
                {solving.form === 'tight'
                  ? 'The tight form is a longest-path problem, which only a length that binds can make fractional.'
                  : 'Try another length.'}{' '}
                {solving.form === 'tight' && (
                  <button onClick={() => onSolving({ ...solving, form: 'paper' })}>Use the paper’s weaker form</button>
                )}
              </Message>
            </div>
          ) : (
            <>
              <SearchTree
                run={run}
                count={step?.nodes ?? 0}
                selected={selectedNode}
                onSelect={(index) => store.setState({ selectedNode: index })}
              />
              <Lanes run={run} step={step} />
              <DcaChart run={run} count={step?.runs ?? 0} selectedNode={selectedNode} />
            </>
          )}
        </div>
      )}
    </section>
  );
}
