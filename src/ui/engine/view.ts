import type { Span } from '../../base/span.ts';
import type { Workspace } from '../../formats/workspace.ts';
import type { Edits } from '../../rules/labels.ts';
import type { Label } from '../../rules/rule.ts';
import type { Solution } from '../../solvers/problem.ts';
import type { Tag } from '../../syntax/sentence.ts';
import type { Parse } from '../../syntax/tree.ts';
import type { Layout } from '../../text/joiner.ts';
import type { Lengths, Unit } from '../../text/length.ts';
import type { RuleProblem, Setup } from './tools.ts';

export interface ViewRequest
  extends Setup, Pick<Workspace, 'text' | 'sentence' | 'marks' | 'trees' | 'parser' | 'treeIndex'> {
  unit: Unit;
}

export interface LanguageInfo {
  code: string;
  name: string;
  spaced: boolean;
  categories: Record<string, string>;
  tags: (Tag & { category: string })[];
  relations: string[];
  defaultRules: string;
  presets: Record<string, string>;
}

export interface LabelInfo {
  label: Label;
  byUser: boolean;
  /** What it would be without the user's label. */
  ruleLabel: Label;
  rule?: { line: number; text: string; guard?: string; inherited: boolean };
}

export interface CurvePoint extends Solution {
  length: number;
}

/** The optimum at every length, from which the page answers the slider without asking again. */
export interface Optimized {
  layout: Layout;
  unit: Unit;
  whole: Lengths;
  /** Each token's score where it stands in the whole sentence. */
  scores: number[];
  curve: CurvePoint[];
  /** The curve under an upper limit alone, for a model that then values every word. */
  fillCurve?: CurvePoint[];
  /** What the model picks with no budget. */
  own: Solution & { room: number };
  hasDeletions: boolean;
}

export interface TreeView {
  parse: Parse;
  /** Where the sentence starts in the text. */
  offset: number;
  byHand: boolean;
  labels: LabelInfo[];
  edits: Edits;
  /** Whether the model reads the rules' labels, and not only the user's. */
  readsLabels: boolean;
}

/** All that the workbench shows of one text. It goes as far as the input allows, and `problem` says why it stops. */
export interface View {
  language?: LanguageInfo;
  sentences: Span[];
  ruleProblems: RuleProblem[];
  grammar?: { count: number; text: string; failure?: string };
  tree?: TreeView;
  optimized?: Optimized;
  problem?: { message: string; canRetry: boolean };
}
