import { lazy, Suspense, useEffect, useState } from 'react';
import { Header } from './Header.tsx';
import { redo, type Tab, TABS, undo, useStore } from './state/store.ts';
import { Notices } from './widgets/Notices.tsx';
import { Safeguard } from './widgets/Safeguard.tsx';
import { Workbench } from './workbench/Workbench.tsx';

const PAGES = {
  Workbench,
  Documents: lazy(() => import('./documents/Documents.tsx')),
  Evaluate: lazy(() => import('./evaluate/Evaluate.tsx')),
  Programs: lazy(() => import('./programs/Programs.tsx')),
};

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.isComposing || (key !== 'z' && key !== 'y')) return;
  // A field that is no part of the workspace keeps the browser's own undo.
  if (event.target instanceof Element && event.target.closest('[data-own-undo]')) return;
  event.preventDefault();
  (key === 'y' || event.shiftKey ? redo : undo)();
}

export function App() {
  const tab = useStore((store) => store.tab);
  // A tab stays mounted once it has been seen, so its work and its scroll position are there on return.
  const [seen, setSeen] = useState<Tab[]>([]);
  if (!seen.includes(tab)) setSeen([...seen, tab]);
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <>
      <Header />
      <main>
        {TABS.filter((name) => seen.includes(name)).map((name) => {
          const Page = PAGES[name];
          return (
            <div key={name} className="page" role="tabpanel" aria-label={name} hidden={name !== tab}>
              <Safeguard>
                <Suspense>
                  <Page />
                </Suspense>
              </Safeguard>
            </div>
          );
        })}
      </main>
      <Notices />
    </>
  );
}
