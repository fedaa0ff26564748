import { LIMITS } from '../../base/limits.ts';
import { hardwareThreads } from '../../base/platform.ts';
import type { Solving } from '../../formats/workspace.ts';
import { BRANCHINGS, SEARCH_DEFAULTS, type SearchSettings, SELECTIONS } from '../../solvers/search/options.ts';
import { Check, NumberField, Select } from '../widgets/controls.tsx';
import { pageSettings } from './runner.ts';

type Numeric = {
  [Name in keyof SearchSettings]: SearchSettings[Name] extends number ? Name : never;
}[keyof SearchSettings];

export function SearchOptions({
  solving,
  onChange,
  hasForms,
}: {
  solving: Solving;
  onChange: (solving: Solving) => void;
  hasForms?: boolean;
}) {
  const settings = { ...SEARCH_DEFAULTS, ...pageSettings(solving) };
  const set =
    <Name extends keyof SearchSettings>(name: Name) =>
    (value: SearchSettings[Name] | undefined) => {
      const { [name]: _, ...others } = solving.settings;
      onChange({ ...solving, settings: value === undefined ? others : { ...others, [name]: value } });
    };
  const number = (
    name: Numeric,
    label: string,
    range: { min?: number; max?: number; fractional?: boolean; placeholder?: string } = {},
  ) => (
    <NumberField
      label={label}
      value={solving.settings[name]}
      placeholder={settings[name]}
      fractional
      onChange={set(name)}
      {...range}
    />
  );
  return (
    <div className="columns">
      <div>
        <h2>Branch-and-bound</h2>
        <Select
          label="Solver"
          value={solving.solver}
          options={[
            ['pdcabb', 'PDCABB'],
            ['dca', 'DCA alone'],
            ['highs', 'HiGHS'],
          ]}
          onChange={(solver) => onChange({ ...solving, solver })}
        />
        {hasForms && (
          <Select
            label="Form"
            value={solving.form}
            options={['tight', 'paper']}
            onChange={(form) => onChange({ ...solving, form })}
          />
        )}
        <NumberField
          label="Workers"
          value={solving.workers}
          placeholder={hardwareThreads()}
          min={1}
          max={LIMITS.workers}
          onChange={(workers) => onChange({ ...solving, workers })}
        />
        <Select label="Next node" value={settings.selection} options={SELECTIONS} onChange={set('selection')} />
        <Select label="Branch on" value={settings.branching} options={BRANCHINGS} onChange={set('branching')} />
        {number('epsilon4', 'Close a gap of ε₄')}
        {number('timeLimit', 'Time limit, s', { placeholder: 'none' })}
        {number('nodeLimit', 'Node limit', { min: 1, fractional: false, placeholder: 'none' })}
        {number('seed', 'Seed', { fractional: false })}
        <button onClick={() => onChange({ solver: 'pdcabb', form: 'tight', settings: {} })}>Reset all</button>
      </div>
      <div>
        <h2>DCA</h2>
        <Check label="Use DCA in the search" checked={settings.dca} onChange={set('dca')} />
        <Select
          label="Penalty"
          value={settings.penalty}
          options={[
            ['p1', 'p₁: min(x, 1 − x)'],
            ['p2', 'p₂: x(1 − x)'],
            ['p3', 'p₃: sin²(πx)'],
          ]}
          onChange={set('penalty')}
        />
        {number('t', 'First t', { placeholder: 'auto' })}
        {number('growth', 'Growth of t (1: fixed)', { min: 1, max: 1000 })}
        {number('epsilon1', 'Stop at a move of ε₁')}
        {number('epsilon2', 'Stop at a gain of ε₂')}
        {number('epsilon3', 'Restart above a gap of ε₃', { placeholder: 'auto' })}
        {number('starts', 'Starts at the root', { min: 1, max: 1000, fractional: false })}
        <Check label="Repair a fractional end" checked={settings.repair} onChange={set('repair')} />
      </div>
    </div>
  );
}
