import { create } from 'zustand';
import { EMPTY_WORKSPACE, type Workspace } from '../../formats/workspace.ts';

export const TABS = ['Workbench', 'Documents', 'Evaluate', 'Programs'] as const;
export type Tab = (typeof TABS)[number];

interface Store {
  workspace: Workspace;
  past: Workspace[];
  future: Workspace[];
  tab: Tab;
}

export const useStore = create<Store>(() => ({ workspace: EMPTY_WORKSPACE, past: [], future: [], tab: 'Workbench' }));

export const useWorkspace = <T>(select: (workspace: Workspace) => T): T =>
  useStore(({ workspace }) => select(workspace));
export const currentWorkspace = (): Workspace => useStore.getState().workspace;
export const showTab = (tab: Tab): void => useStore.setState({ tab });

const MOST_UNDOS = 300;
/** Edits of one kind that follow each other this closely, such as keystrokes or a drag, are undone together. */
const TOGETHER_MS = 800;
let last = { kind: '', at: 0 };

/** Every change to the workspace goes through here, so every change can be undone. */
export function edit(change: Partial<Workspace> | ((workspace: Workspace) => Partial<Workspace>), kind = ''): void {
  const joins = kind !== '' && kind === last.kind && performance.now() - last.at < TOGETHER_MS;
  last = { kind, at: performance.now() };
  useStore.setState(({ workspace, past }) => ({
    workspace: { ...workspace, ...(typeof change === 'function' ? change(workspace) : change) },
    past: joins ? past : [...past.slice(-MOST_UNDOS), workspace],
    future: [],
  }));
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  last = { kind: '', at: 0 };
  useStore.setState((state) =>
    state[from].length
      ? { workspace: state[from].at(-1), [from]: state[from].slice(0, -1), [to]: [...state[to], state.workspace] }
      : {},
  );
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');
