import { lazy, Suspense } from 'react';
import { Tabs } from '../widgets/controls.tsx';
import { PANELS, useBench } from './bench.ts';
import { GrammarPanel } from './GrammarPanel.tsx';
import { NextBest } from './NextBest.tsx';
import { NodePanel } from './NodePanel.tsx';
import { EffectPanel } from './rules/EffectPanel.tsx';

const CONTENTS = {
  Node: NodePanel,
  Rules: lazy(() => import('./rules/RulesPanel.tsx')),
  Effect: EffectPanel,
  'Next best': NextBest,
  Grammar: GrammarPanel,
};

export function Sidebar() {
  const panel = useBench((bench) => bench.panel);
  const Content = CONTENTS[panel];
  return (
    <aside className={panel === 'Rules' ? 'card sidebar wide' : 'card sidebar'} aria-label="Details">
      <div className="bar">
        <Tabs label="Details" names={PANELS} current={panel} onChange={(own) => useBench.setState({ panel: own })} />
      </div>
      <div className="panel" role="tabpanel" aria-label={panel} tabIndex={panel === 'Rules' ? undefined : 0}>
        <Suspense>
          <Content />
        </Suspense>
      </div>
    </aside>
  );
}
