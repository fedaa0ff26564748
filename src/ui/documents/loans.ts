import type { DocumentSentence } from '../../compress/document.ts';
import { type DocumentState, NO_MARKS, type Revision } from '../../formats/workspace.ts';
import { isPunctuation } from '../../text/token.ts';
import { withWords } from '../state/marks.ts';
import { currentWorkspace, edit, showTab } from '../state/store.ts';
import { openSentence } from '../workbench/actions.ts';
import { shownNow, useBench } from '../workbench/bench.ts';

export const editDocument = (change: Partial<DocumentState>, kind = ''): void =>
  edit(({ document }) => ({ document: { ...document, ...change } }), kind);

export const revisionOf = (sentence: string): Revision =>
  currentWorkspace().document.revisions.find((own) => own.sentence === sentence) ?? { sentence, marks: NO_MARKS };

export function revise(revision: Revision): void {
  editDocument({
    revisions: [
      ...currentWorkspace().document.revisions.filter(({ sentence }) => sentence !== revision.sentence),
      revision,
    ],
  });
}

export function sendToDocuments(text: string): void {
  editDocument({ text, name: '', revisions: [] });
  showTab('Documents');
}

/** Opens a sentence of the document in the workbench, with its edits and its share of the limit. */
export function lend(sentence: string, result: DocumentSentence): void {
  const { unit, limit, per } = currentWorkspace().document;
  const { marks, tree } = revisionOf(sentence);
  const budget = { unit, max: per === 'text' && limit ? result.lengths[unit] : limit, preset: true };
  openSentence(sentence, { marks, trees: tree ? [tree] : [], budget });
  useBench.setState({ loan: { sentence, budget } });
}

export function returnLoan(): void {
  const { loan, picked, view } = useBench.getState();
  const { text: sentence, trees, budget, marks: own } = currentWorkspace();
  const kept = shownNow()?.kept;
  let marks = own;
  // The document has its own limit, so a length or a choice made here can only be carried over word by word.
  if (kept && (picked || budget !== loan?.budget)) {
    view?.tree?.parse.tokens.forEach(
      (token, index) => !isPunctuation(token.text) && (marks = withWords(marks, token, kept[index])),
    );
  }
  revise({ sentence, marks, tree: trees.find(({ text }) => text === sentence) });
  useBench.setState({ loan: undefined });
  showTab('Documents');
}
