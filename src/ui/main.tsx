import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { loadOwnModels } from './state/own-models.ts';
import { startStorage } from './state/storage.ts';
import './styles/index.css';
import { startBench, useBench } from './workbench/bench.ts';
import { EXAMPLES } from './workbench/examples.ts';

await startStorage({ text: EXAMPLES[0].text, ...EXAMPLES[0].settings });
startBench();
void loadOwnModels();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

// The offline copy waits for the first result, so as not to compete with it for the network.
const stopWaiting = useBench.subscribe(({ view }) => {
  if (!view) return;
  stopWaiting();
  // Without a service worker the page still works, only not offline.
  if (import.meta.env.PROD) setTimeout(() => navigator.serviceWorker?.register('./sw.js').catch(() => {}), 1000);
});
