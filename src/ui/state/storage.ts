import { messageOf } from '../../base/errors.ts';
import {
  EMPTY_WORKSPACE,
  LINK_PREFIX,
  readFragment,
  readWorkspace,
  type Workspace,
  writeWorkspace,
} from '../../formats/workspace.ts';
import { attempt, notify } from './notices.ts';
import { currentWorkspace, edit, showTab, useStore } from './store.ts';

// Each workspace has a slot of its own in local storage, and one tab at a time writes to a slot.
const SLOT = 'secateur:workspace:';
const SAVED_AT = 'secateur:saved:';
const OWN_SLOT = 'secateur:slot';
const SAVE_AFTER_MS = 250;

let slot = '';
let release = () => {};
let saved: Workspace | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let hasWarned = false;

function quietly<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export interface SavedWork {
  id: string;
  savedAt: number;
  title: string;
  isCurrent: boolean;
}

/** The latest first. */
export function savedWork(): SavedWork[] {
  const keys = quietly(() => Object.keys(localStorage).filter((key) => key.startsWith(SAVED_AT))) ?? [];
  const entries = keys.map((key) => {
    const [savedAt, ...title] = (localStorage.getItem(key) ?? '').split(' ');
    const id = key.slice(SAVED_AT.length);
    return { id, savedAt: Number(savedAt), title: title.join(' ') || 'Empty workspace', isCurrent: id === slot };
  });
  return entries.toSorted((a, b) => b.savedAt - a.savedAt);
}

function save(): void {
  clearTimeout(timer);
  const workspace = currentWorkspace();
  if (workspace === saved) return;
  try {
    localStorage.setItem(SLOT + slot, writeWorkspace(workspace));
    localStorage.setItem(SAVED_AT + slot, `${Date.now()} ${(workspace.text || workspace.document.text).slice(0, 80)}`);
    sessionStorage.setItem(OWN_SLOT, slot);
    [saved, hasWarned] = [workspace, false];
  } catch {
    if (!hasWarned)
      notify(
        'This browser’s storage is full or blocked, so your latest changes will not survive a reload. Use Workspace → Save to a file.',
        true,
      );
    hasWarned = true;
  }
}

/** Takes a slot for this tab, unless another tab has it open. */
async function claim(id: string): Promise<boolean> {
  const isFree = navigator.locks
    ? await new Promise<boolean>((resolve) => {
        const hold = (lock: Lock | null) => {
          resolve(lock !== null);
          if (!lock) return undefined;
          release();
          return new Promise<void>((done) => (release = done));
        };
        navigator.locks.request(SLOT + id, { ifAvailable: true }, hold).catch(() => resolve(false));
      })
    : id === quietly(() => sessionStorage.getItem(OWN_SLOT));
  if (isFree) slot = id;
  return isFree;
}

async function claimNew(): Promise<void> {
  slot = `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
  await claim(slot);
}

/** Opens a workspace beside the present one, which stays under Recent work. */
export async function openBeside(workspace: Workspace): Promise<void> {
  save();
  await claimNew();
  edit(() => ({ weights: undefined, ...workspace }));
  showTab('Workbench');
}

export async function openSaved(id: string): Promise<void> {
  const workspace = readWorkspace(localStorage.getItem(SLOT + id) ?? '');
  save();
  if (!(await claim(id))) await claimNew();
  // Undoing past this point would write the other workspace over this one's slot.
  useStore.setState({ workspace: (saved = workspace), past: [], future: [] });
  quietly(() => sessionStorage.setItem(OWN_SLOT, id));
}

export function deleteSaved(id: string): void {
  for (const prefix of [SLOT, SAVED_AT]) localStorage.removeItem(prefix + id);
}

async function openLink(): Promise<void> {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(LINK_PREFIX)) return;
  await attempt(async () => {
    const hadWork = savedWork().length > 0 || currentWorkspace() !== saved;
    await openBeside(await readFragment(hash));
    save();
    if (hadWork) notify('Opened the link. Your earlier work is under Workspace → Recent work.');
  });
  if (!hasWarned) history.replaceState(null, '', pathname + search);
}

/** Brings back this tab's workspace, or the latest one, and saves every change from then on. */
export async function startStorage(opening: Partial<Workspace>): Promise<void> {
  const all = savedWork();
  const id = (all.find((work) => work.id === quietly(() => sessionStorage.getItem(OWN_SLOT))) ?? all[0])?.id;
  useStore.setState({ workspace: (saved = { ...EMPTY_WORKSPACE, ...opening }) });
  await claimNew();
  try {
    if (id) await openSaved(id);
  } catch (error) {
    notify(`Your saved work could not be opened, and is left as it is. ${messageOf(error)}`, true);
  }
  await openLink();
  useStore.subscribe((state, before) => {
    if (state.workspace === before.workspace) return;
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  });
  addEventListener('pagehide', save);
  addEventListener('beforeunload', (event) => {
    save();
    if (hasWarned) event.preventDefault();
  });
  addEventListener('hashchange', () => void openLink());
}
