import { FolderOpen, Link2, Moon, Redo2, Sun, Trash2, Undo2 } from 'lucide-react';
import { useEffect, useReducer, useState } from 'react';
import { LIMITS } from '../base/limits.ts';
import { readFileText } from '../formats/decode.ts';
import { readWorkspace, writeFragment, writeWorkspace } from '../formats/workspace.ts';
import icon from './icon.svg';
import { attempt } from './state/notices.ts';
import { deleteSaved, openBeside, openSaved, savedWork } from './state/storage.ts';
import { currentWorkspace, redo, showTab, TABS, undo, useStore } from './state/store.ts';
import { FileButton, IconButton, Tabs } from './widgets/controls.tsx';
import { copy, download } from './widgets/files.ts';
import { Popover } from './widgets/Popover.tsx';

function RecentWork() {
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  const others = savedWork().filter(({ isCurrent }) => !isCurrent);
  if (others.length === 0) return null;
  return (
    <>
      <h2>Recent work</h2>
      {others.map(({ id, title, savedAt }) => (
        <div className="menu-row" key={id}>
          <button onClick={() => attempt(() => openSaved(id))}>
            <span className="clip">{title}</span>
            <small>{new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}</small>
          </button>
          <IconButton
            icon={Trash2}
            label={`Delete “${title}”`}
            data-stays
            onClick={() => confirm(`Delete “${title}” for good?`) && attempt(() => (deleteSaved(id), refresh()))}
          />
        </div>
      ))}
    </>
  );
}

const THEME = 'secateur:theme';

function initialTheme(): string {
  try {
    return localStorage.getItem(THEME) ?? '';
  } catch {
    return '';
  }
}

function ThemeButton() {
  const [theme, setTheme] = useState(initialTheme);
  useEffect(() => void (document.documentElement.style.colorScheme = theme), [theme]);
  const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const next = isDark ? 'light' : 'dark';
  return (
    <IconButton
      icon={isDark ? Sun : Moon}
      label={`Use the ${next} theme`}
      onClick={() => attempt(() => (setTheme(next), localStorage.setItem(THEME, next)))}
    />
  );
}

const share = () =>
  attempt(async () =>
    copy(
      location.href.split('#')[0] + (await writeFragment(currentWorkspace())),
      'Link copied. It holds the sentence, your edits and your rules.',
    ),
  );

export function Header() {
  const tab = useStore((store) => store.tab);
  const canUndo = useStore(({ past }) => past.length > 0);
  const canRedo = useStore(({ future }) => future.length > 0);
  return (
    <header className="top">
      <h1>
        <img src={icon} alt="" width={22} height={22} />
        Secateur
      </h1>
      <Tabs label="Sections" names={TABS} current={tab} onChange={showTab} />
      <div className="row">
        <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={redo} />
        <IconButton icon={Link2} label="Copy a link to this workspace" onClick={share} />
        <Popover label="Workspace" icon={FolderOpen} menu>
          <button onClick={() => download('workspace.secateur.json', writeWorkspace(currentWorkspace()))}>
            Save to a file
          </button>
          <FileButton
            onFiles={async ([file]) =>
              openBeside(readWorkspace(await readFileText(file, undefined, 3 * LIMITS.workspaceChars)))
            }
          >
            Open a file…
          </FileButton>
          <RecentWork />
        </Popover>
        <ThemeButton />
      </div>
    </header>
  );
}
