import { SearchPanel } from '../search/SearchPanel.tsx';
import { edit, useWorkspace } from '../state/store.ts';
import { runner, searchSoon } from './bench.ts';
import { LengthSlider } from './LengthSlider.tsx';
import { ProgramExport } from './ProgramExport.tsx';
import { Result } from './Result.tsx';
import { SentenceBar } from './SentenceBar.tsx';
import { Sidebar } from './Sidebar.tsx';
import { TreePanel } from './tree/TreePanel.tsx';

function Search() {
  const solving = useWorkspace((workspace) => workspace.solving);
  return (
    <SearchPanel
      runner={runner}
      solving={solving}
      onSolving={(own) => edit({ solving: own }, 'solving')}
      onRun={() => searchSoon()}
      exports={<ProgramExport />}
      hasForms
    />
  );
}

export function Workbench() {
  return (
    <div className="workbench">
      <section className="card sentence" aria-label="Sentence">
        <SentenceBar />
        <Result />
        <LengthSlider />
      </section>
      <TreePanel />
      <Sidebar />
      <Search />
    </div>
  );
}
