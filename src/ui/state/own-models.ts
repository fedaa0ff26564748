import { del, entries, set } from 'idb-keyval';
import { create } from 'zustand';
import type { ModelName } from '../../models/model.ts';
import { notify } from './notices.ts';

/** A model that was trained in this browser. `bytes` are a model file, which carries its own format version. */
export interface OwnModel {
  id: string;
  name: string;
  kind: 'trigram' | 'subtree';
  lang: string;
  bytes: Uint8Array<ArrayBuffer>;
}

const KEY = 'secateur:model:';

export const useOwnModels = create<{ models: OwnModel[] }>(() => ({ models: [] }));

export const modelsUsing = (own: OwnModel): ModelName[] =>
  own.kind === 'trigram' ? ['hybrid', 'probabilistic'] : ['subtree'];

export async function loadOwnModels(): Promise<void> {
  try {
    const stored = (await entries<string, OwnModel>()).filter(([key]) => key.startsWith(KEY));
    if (stored.length > 0) useOwnModels.setState({ models: stored.map(([, model]) => model) });
  } catch {
    // Storage is blocked, so none can have been kept.
  }
}

export async function keepModel(model: Omit<OwnModel, 'id'>): Promise<void> {
  const own = { ...model, id: Date.now().toString(36) };
  useOwnModels.setState(({ models }) => ({ models: [...models, own] }));
  try {
    await set(KEY + own.id, own);
  } catch {
    notify(
      'This browser’s storage is full or blocked, so the model will not survive a reload. Export it to keep it.',
      true,
    );
  }
}

export async function forgetModel(id: string): Promise<void> {
  useOwnModels.setState(({ models }) => ({ models: models.filter((model) => model.id !== id) }));
  await del(KEY + id);
}
