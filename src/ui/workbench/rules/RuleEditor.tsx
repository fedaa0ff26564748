import { autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { Annotation } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from '@codemirror/view';
import { useEffect, useRef } from 'react';
import type { RuleProblem } from '../../engine/tools.ts';
import type { LanguageInfo } from '../../engine/view.ts';
import { changedSpan } from '../../state/marks.ts';
import { setRules } from '../actions.ts';
import { useBench } from '../bench.ts';
import { completeRule, ruleSyntax } from './language.ts';

/** Marks a change that came from the workspace, such as an undo, and so must not be written back to it. */
const fromOutside = Annotation.define<boolean>();

function createEditor(parent: HTMLElement): EditorView {
  return new EditorView({
    parent,
    extensions: [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      closeBrackets(),
      ruleSyntax,
      autocompletion({
        icons: false,
        override: [(context) => completeRule(context, useBench.getState().view?.language as LanguageInfo)],
      }),
      // Undo is the workspace's, so the editor has no history of its own.
      keymap.of(defaultKeymap),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Rule file', tabindex: '0' }),
      EditorView.updateListener.of(({ state, docChanged, transactions }) => {
        if (docChanged && !transactions.some((transaction) => transaction.annotation(fromOutside)))
          setRules(state.doc.toString(), 'rules');
        const activeLine = state.doc.lineAt(state.selection.main.head).number;
        if (activeLine !== useBench.getState().activeLine) useBench.setState({ activeLine });
      }),
    ],
  });
}

/** `target` is a line to show; a new object shows it again. */
export function RuleEditor({
  text,
  problems,
  target,
}: {
  text: string;
  problems: RuleProblem[];
  target?: { line: number };
}) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  useEffect(() => {
    const view = (editor.current = createEditor(parent.current as HTMLElement));
    return () => view.destroy();
  }, []);
  useEffect(() => {
    const view = editor.current as EditorView;
    const shown = view.state.doc.toString();
    if (shown === text) return;
    const { start, end } = changedSpan(shown, text);
    view.dispatch({
      changes: { from: start, to: end, insert: text.slice(start, end + text.length - shown.length) },
      annotations: fromOutside.of(true),
    });
  }, [text]);
  useEffect(() => {
    const view = editor.current as EditorView;
    const lines = problems.filter(({ line }) => line <= view.state.doc.lines);
    view.dispatch(
      setDiagnostics(
        view.state,
        lines.map(({ line, reason }) => ({
          from: view.state.doc.line(line).from,
          to: view.state.doc.line(line).to,
          severity: 'error',
          message: reason,
        })),
      ),
    );
  }, [problems]);
  useEffect(() => {
    const view = editor.current as EditorView;
    // While the user types, the cursor is theirs.
    if (!target || view.hasFocus || target.line > view.state.doc.lines) return;
    const { from } = view.state.doc.line(target.line);
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
  }, [target]);
  return <div className="editor" ref={parent} />;
}
