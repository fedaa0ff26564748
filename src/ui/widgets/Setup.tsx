import { MODEL_NAMES, type ModelName } from '../../models/model.ts';
import { useDownloads } from '../engine/client.ts';
import { modelsUsing, useOwnModels } from '../state/own-models.ts';
import { edit, useWorkspace } from '../state/store.ts';
import { Select } from './controls.tsx';

export const MODEL_TITLES: Record<ModelName, string> = {
  learned: 'Learned',
  hybrid: 'Hybrid (Niu et al.)',
  probabilistic: 'Probabilistic',
  trunk: 'Trunk',
  subtree: 'Subtree (Wang et al.)',
  mcdonald: 'McDonald',
};

export function ModelSelect() {
  const model = useWorkspace((workspace) => workspace.model);
  const weights = useWorkspace((workspace) => workspace.weights);
  const own = useOwnModels(({ models }) => models).flatMap((one) =>
    modelsUsing(one).map((name) => [`${name} ${one.id}`, `${MODEL_TITLES[name]}: ${one.name}`] as const),
  );
  const choose = (value: string) => edit({ model: value.split(' ')[0] as ModelName, weights: value.split(' ')[1] });
  const value = own.some(([key]) => key === `${model} ${weights}`) ? `${model} ${weights}` : model;
  return (
    <Select
      label="Model"
      value={value}
      options={[...MODEL_NAMES.map((name) => [name, MODEL_TITLES[name]] as const), ...own]}
      onChange={choose}
    />
  );
}

export function LanguageSelect({ recognised }: { recognised?: string }) {
  const lang = useWorkspace((workspace) => workspace.lang);
  const auto = lang === 'auto' && recognised ? `Auto: ${recognised}` : 'Auto';
  return (
    <Select
      label="Language"
      value={lang}
      options={[
        ['auto', auto],
        ['en', 'English'],
        ['zh', 'Chinese'],
      ]}
      onChange={(own) => edit({ lang: own, trees: [] })}
    />
  );
}

/** Shown while model files are on their way. */
export function Loading({ always }: { always?: boolean }) {
  const files = Object.values(useDownloads());
  const [loaded, total] = [0, 1].map((part) => files.reduce((bytes, file) => bytes + file[part], 0));
  if (!always && loaded === total) return null;
  return (
    <div className="loading">
      <progress aria-label="Loading the models" value={total ? loaded / total : undefined} />
      Loading the models{total > 0 && `: ${(loaded / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`}
    </div>
  );
}
