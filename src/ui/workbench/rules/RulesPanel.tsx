import { Download, FolderOpen } from 'lucide-react';
import { useMemo, useState } from 'react';
import { counted } from '../../../base/collections.ts';
import { checkLimit, LIMITS } from '../../../base/limits.ts';
import { readBytes } from '../../../base/platform.ts';
import { readFileText } from '../../../formats/decode.ts';
import { linesOf } from '../../../formats/lines.ts';
import { attempt } from '../../state/notices.ts';
import { useWorkspace } from '../../state/store.ts';
import { FileButton, Message } from '../../widgets/controls.tsx';
import { download } from '../../widgets/files.ts';
import { Popover } from '../../widgets/Popover.tsx';
import { setRules } from '../actions.ts';
import { useBench } from '../bench.ts';
import { RuleEditor } from './RuleEditor.tsx';

function load(text: string): void {
  checkLimit(text.length, LIMITS.ruleChars, 'The rule file', 'characters');
  setRules(linesOf(text).join('\n'));
}

export default function RulesPanel() {
  const view = useBench((bench) => bench.view);
  const selected = useBench((bench) => bench.selected);
  const activeLine = useBench((bench) => bench.activeLine);
  const rules = useWorkspace((workspace) => workspace.rules);
  const rule = view?.tree?.labels[selected ?? -1]?.rule;
  const line = rule?.inherited ? undefined : rule?.line;
  const ofNode = useMemo(() => (line === undefined ? undefined : { line, selected }), [line, selected]);
  const [jump, setJump] = useState<{ line: number; over: typeof ofNode }>();
  if (!view?.language) return <p className="empty">The rules appear once the language is known.</p>;
  const { language, ruleProblems, tree } = view;
  const text = rules[language.code] ?? language.defaultRules;
  const matches =
    tree?.labels.filter((own) => own.rule && !own.rule.inherited && own.rule.line === activeLine).length ?? 0;
  const [problem] = ruleProblems;
  return (
    <div className="rules">
      <RuleEditor text={text} problems={ruleProblems} target={jump?.over === ofNode ? (jump ?? ofNode) : ofNode} />
      {problem && (
        <Message>
          <button className="link" onClick={() => setJump({ line: problem.line, over: ofNode })}>
            Line {problem.line}
          </button>
          : {problem.reason} {ruleProblems.length > 1 && `(And ${ruleProblems.length - 1} more.)`} The last good rules
          stay in force.
        </Message>
      )}
      <div className="bar">
        <span className="muted clip grows" role="status">
          {matches > 0 && `Line ${activeLine} labels ${counted(matches, 'node')}`}
        </span>
        <Popover label="Presets" menu>
          <button onClick={() => setRules(undefined)}>Default rules</button>
          {Object.entries(language.presets).map(([title, url]) => (
            <button
              key={title}
              onClick={() => attempt(async () => load(new TextDecoder().decode(await readBytes(new URL(url)))))}
            >
              {title}
            </button>
          ))}
        </Popover>
        <FileButton onFiles={async ([file]) => load(await readFileText(file, undefined, 4 * LIMITS.ruleChars))}>
          <FolderOpen size={14} /> Import
        </FileButton>
        <button onClick={() => download(`${language.code}.rules`, text)}>
          <Download size={14} /> Export
        </button>
      </div>
    </div>
  );
}
