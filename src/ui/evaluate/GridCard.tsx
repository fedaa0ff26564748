import { Play } from 'lucide-react';
import { useState } from 'react';
import { counted } from '../../base/collections.ts';
import { type Solver, SOLVERS } from '../../compress/options.ts';
import { lengthName, type LengthSetting } from '../../evaluate/experiment.ts';
import { type Grid, runsOf } from '../../evaluate/grid.ts';
import { MODEL_NAMES } from '../../models/model.ts';
import { useOwnModels } from '../state/own-models.ts';
import { useWorkspace } from '../state/store.ts';
import { cancel, runExperiment, useLab } from './lab.ts';

const LENGTHS: LengthSetting[] = [0.5, 0.7, 0.9, 'gold', 'free'];
type Axis = 'Models' | 'Trigram models' | 'Rules' | 'Solvers' | 'Lengths';
type Chosen = Record<Axis, string[]>;

const START: Chosen = {
  Models: ['learned', 'hybrid'],
  'Trigram models': ['shipped'],
  Rules: ['default rules'],
  Solvers: ['exact'],
  Lengths: ['70%', 'gold', 'free'],
};
const OF_PAPERS: Record<string, Partial<Chosen>> = {
  'Niu et al.': {
    Models: ['probabilistic', 'hybrid'],
    Solvers: ['highs', 'pdcabb'],
    Lengths: ['50%', '70%', '90%', 'gold'],
  },
  'Wang et al.': { Models: ['mcdonald', 'subtree'], Solvers: ['exact', 'highs'], Lengths: ['free'] },
};

export function GridCard() {
  const lang = useLab(({ corpus }) => corpus?.lang);
  const isRunning = useLab(({ results }) => results?.state === 'running');
  const isOpening = useLab((lab) => lab.isOpening);
  const { rules, labels, objective, smoothing } = useWorkspace((workspace) => workspace);
  const own = useOwnModels(({ models }) => models).filter((model) => model.lang === lang);
  const [chosen, setChosen] = useState(START);
  const ofKind = (kind: string) => own.filter((model) => model.kind === kind);
  const axes = {
    Models: [
      ...MODEL_NAMES.map((model) => ({ name: model, options: { model } })),
      ...ofKind('subtree').map(({ name, bytes }) => ({ name, options: { model: 'subtree' as const, weights: bytes } })),
    ],
    'Trigram models': [
      { name: 'shipped', options: {} },
      ...ofKind('trigram').map(({ name, bytes }) => ({ name, options: { weights: bytes } })),
    ],
    Rules: [
      { name: 'default rules', options: {} },
      ...(lang && rules[lang] !== undefined ? [{ name: 'your rules', options: { rules: rules[lang] } }] : []),
    ],
    Solvers: SOLVERS.map((name) => ({ name })),
    Lengths: LENGTHS.map((length) => ({ name: lengthName(length), length })),
  };
  const picked = <Name extends Axis>(axis: Name) =>
    axes[axis].filter(({ name }) => chosen[axis].includes(name)) as (typeof axes)[Name];
  // An axis with nothing to choose between is left out of the rows' names.
  const variants = (axis: 'Trigram models' | 'Rules') => (axes[axis].length > 1 ? picked(axis) : []);
  const grid: Grid = {
    models: picked('Models'),
    trigrams: variants('Trigram models'),
    rules: variants('Rules'),
    solvers: picked('Solvers').map(({ name }) => name as Solver),
    lengths: picked('Lengths').map(({ length }) => length),
    common: { labels, objective, smoothing },
  };
  const runs = runsOf(grid);
  const count = runs.filter(({ system }) => typeof system !== 'string').length;
  const toggle = (axis: Axis, name: string) =>
    setChosen({
      ...chosen,
      [axis]: chosen[axis].includes(name) ? chosen[axis].filter((other) => other !== name) : [...chosen[axis], name],
    });
  return (
    <section className="card padded stack" aria-label="Grid">
      <div className="row">
        <h2 className="grows">Grid</h2>
        {Object.entries(OF_PAPERS).map(([paper, preset]) => (
          <button key={paper} className="link" onClick={() => setChosen({ ...chosen, ...preset })}>
            As {paper}
          </button>
        ))}
      </div>
      {(Object.keys(axes) as Axis[])
        .filter((axis) => axes[axis].length > 1)
        .map((axis) => (
          <div key={axis} className="toggles" role="group" aria-label={axis}>
            <h3>{axis}</h3>
            {axes[axis].map(({ name }) => (
              <button key={name} aria-pressed={chosen[axis].includes(name)} onClick={() => toggle(axis, name)}>
                {name}
              </button>
            ))}
          </div>
        ))}
      {isRunning ? (
        <button onClick={cancel}>Cancel</button>
      ) : (
        <button className="primary" disabled={!lang || isOpening || count === 0} onClick={() => runExperiment(runs)}>
          <Play size={14} /> Run {counted(count, 'row')}
        </button>
      )}
    </section>
  );
}
