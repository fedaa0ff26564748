import { FolderOpen } from 'lucide-react';
import { useEffect } from 'react';
import { create, useStore } from 'zustand';
import { counted } from '../../base/collections.ts';
import { messageOf } from '../../base/errors.ts';
import { EXAMPLE_PROGRAMS, type ExampleProgram } from '../../solvers/program/examples.ts';
import type { Program } from '../../solvers/program/program.ts';
import { onDesk } from '../engine/client.ts';
import { Runner } from '../search/runner.ts';
import { SearchPanel } from '../search/SearchPanel.tsx';
import { attempt } from '../state/notices.ts';
import { currentWorkspace, edit, useWorkspace } from '../state/store.ts';
import { formatNumber } from '../widgets/Chart.tsx';
import { FileButton, Message } from '../widgets/controls.tsx';
import { download } from '../widgets/files.ts';
import { dropsFiles } from '../widgets/hooks.ts';

const runner = new Runner();
const useProgram = create<{ title?: string; program?: Program; error?: string }>(() => ({}));
const MOST_VALUES_SHOWN = 300;

function run(): void {
  const { program } = useProgram.getState();
  if (program)
    void runner.start(
      program,
      Array.from(program.binaries, (column) => program.names?.[column] ?? ''),
      currentWorkspace().programSolving,
    );
}

/** A program that cannot be read leaves the one that was open in place. */
async function open(title: string, load: () => Promise<Program>): Promise<void> {
  try {
    useProgram.setState({ title, program: await load(), error: undefined });
    runner.store.setState({ pinned: undefined });
    run();
  } catch (error) {
    useProgram.setState({ error: `${title}: ${messageOf(error)}` });
  }
}

const openFile = ([file]: File[]) => open(file.name, () => onDesk((engine) => engine.openProgram(file)));

function Values({ program }: { program: Program }) {
  const node = useStore(runner.store, ({ run: own, selectedNode }) => own?.trace.nodes[selectedNode ?? -1]);
  const x = useStore(runner.store, ({ run: own, isStale }) => (isStale ? undefined : own?.result?.x));
  const values = node?.point
    ? node.point.map((value, place) => [program.binaries[place], value])
    : [...(x ?? []).entries()];
  const nonzero = values.filter(([, value]) => Math.abs(value) > 1e-7);
  return (
    <section className="card values" aria-label="Values" tabIndex={0}>
      <h2>{node?.point ? 'The selected node’s relaxation' : 'The best solution'}</h2>
      {values.length === 0 && (
        <p className="muted">It appears when the search ends. Select a node to see its relaxation.</p>
      )}
      <ul>
        {nonzero.slice(0, MOST_VALUES_SHOWN).map(([column, value]) => (
          <li key={column} className={node?.point && value < 1 - 1e-6 ? 'fractional' : undefined}>
            {program.names?.[column]} <b>{formatNumber(value, 4)}</b>
          </li>
        ))}
        {values.length > 0 && (
          <li className="muted">
            {nonzero.length > MOST_VALUES_SHOWN ? `and ${nonzero.length - MOST_VALUES_SHOWN} more` : 'the rest are 0'}
          </li>
        )}
      </ul>
    </section>
  );
}

export default function Programs() {
  const { title, program, error } = useProgram();
  const solving = useWorkspace((workspace) => workspace.programSolving);
  useEffect(() => {
    if (!program) runner.clear('Open a mixed-binary program, or pick an example, and watch it being solved.');
  }, [program]);
  const save = (format: 'lp' | 'mps') =>
    program &&
    attempt(async () => download(`program.${format}`, await onDesk((engine) => engine.writeProgram(program, format))));
  const exports = (['lp', 'mps'] as const).map((format) => (
    <button key={format} disabled={!program} onClick={() => save(format)}>
      Program as {format.toUpperCase()}
    </button>
  ));
  return (
    <div className="programs" {...dropsFiles(openFile)}>
      <section className="card padded stack" aria-label="Program">
        <div className="row wraps">
          <FileButton className="primary" onFiles={openFile}>
            <FolderOpen size={15} /> Open an LP or MPS file
          </FileButton>
          <span className="muted">or try</span>
          {Object.entries(EXAMPLE_PROGRAMS).map(([name, example]) => (
            <button
              key={name}
              aria-pressed={example.title === title}
              onClick={() =>
                open(example.title, () => onDesk((engine) => engine.exampleProgram(name as ExampleProgram)))
              }
            >
              {example.title}
            </button>
          ))}
        </div>
        {program && (
          <p>
            <b>{title}</b>{' '}
            <span className="muted">
              {program.maximize ? 'Maximise' : 'Minimise'} over {counted(program.cost.length, 'variable')},{' '}
              {program.binaries.length.toLocaleString('en')} of them binary, under{' '}
              {counted(program.rowLower.length, 'row')}.
            </span>
          </p>
        )}
        {error && <Message>{error}</Message>}
      </section>
      <SearchPanel
        runner={runner}
        solving={solving}
        onSolving={(own) => (edit({ programSolving: own }, 'solving'), run())}
        onRun={run}
        exports={exports}
      />
      {program && <Values program={program} />}
    </div>
  );
}
