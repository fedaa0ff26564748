import { useMemo } from 'react';
import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { messageOf } from '../../base/errors.ts';
import type { Solution } from '../../solvers/problem.ts';
import { warmWorkers } from '../../solvers/search/workers.ts';
import { onBench, setupOf, useDownloads } from '../engine/client.ts';
import type { Optimized, View, ViewRequest } from '../engine/view.ts';
import type { Asked } from '../engine/workbench.ts';
import { Runner, workersOf } from '../search/runner.ts';
import { useOwnModels } from '../state/own-models.ts';
import { currentWorkspace, useStore, useWorkspace } from '../state/store.ts';
import { type Budget, budgetOptionsOf, renderSolution, roomIn, type Shown, shownFor } from './shown.ts';

export const PANELS = ['Node', 'Rules', 'Effect', 'Next best', 'Grammar'] as const;

interface Bench {
  /** What the engine last made of the workspace, and the question that it answers. */
  view?: View;
  asked?: Asked;
  isBusy: boolean;
  /** What stands in the way of a budget that cannot be met. */
  obstacle?: string;
  selected?: number;
  /** The line of the rule under the editor's cursor. */
  activeLine?: number;
  /** A next-best compression that the user picked. */
  picked?: Solution;
  panel: (typeof PANELS)[number];
  showsScores: boolean;
  showsArcs: boolean;
  /** The sentence of the document that the workbench has on loan, and the budget that it came with. */
  loan?: { sentence: string; budget: object };
}

export const useBench = create<Bench>(() => ({ isBusy: true, panel: 'Node', showsScores: false, showsArcs: false }));
export const runner = new Runner();

function shownWith(optimized: Optimized | undefined, budget: Budget, picked?: Solution): Shown | undefined {
  const best = optimized && shownFor(optimized, budget);
  return best && picked
    ? { ...best, ...renderSolution(optimized, picked, roomIn(budget)), objective: picked.objective }
    : best;
}

export const shownNow = (): Shown | undefined =>
  shownWith(useBench.getState().view?.optimized, currentWorkspace().budget, useBench.getState().picked);

export function useShown(): Shown | undefined {
  const optimized = useBench(({ view }) => view?.optimized);
  const picked = useBench((bench) => bench.picked);
  const budget = useWorkspace((workspace) => workspace.budget);
  return useMemo(() => shownWith(optimized, budget, picked), [optimized, picked, budget]);
}

/** A drag or a run of keystrokes has settled after this long. */
const SETTLE_MS = 140;
let searchTimer: ReturnType<typeof setTimeout> | undefined;
let searches = 0;

async function search(): Promise<void> {
  const turn = ++searches;
  const { view, asked, isBusy } = useBench.getState();
  const { budget, solving } = currentWorkspace();
  if (isBusy) return;
  if (!view?.optimized || !asked) return runner.clear();
  const { status, objective } = shownFor(view.optimized, budget);
  if (status === 'fits' || status === 'crossed')
    return runner.clear(status === 'fits' ? 'The sentence fits as it is, so there is nothing to solve.' : undefined);
  try {
    const { program, message, isInfeasible } = await onBench((engine) =>
      engine.prepare(asked, budgetOptionsOf(budget), solving.form, status === 'optimal'),
    );
    if (turn !== searches) return;
    if (isInfeasible) useBench.setState({ obstacle: message });
    if (!program)
      return runner.clear(
        isInfeasible
          ? 'No compression meets the length, so there is no optimum to prove.'
          : `${message} It gave the result shown.`,
      );
    const words = view.optimized.layout.tokens.map(({ text }) => text);
    await runner.start(
      program,
      Array.from(
        program.binaries,
        (column) => words[column] ?? (column > words.length ? `clause ${column - words.length}` : 'whole sentence'),
      ),
      solving,
      objective,
    );
  } catch (error) {
    if (turn === searches) runner.clear(messageOf(error));
  }
}

export function searchSoon(delay = 0): void {
  searches++;
  runner.outdate();
  clearTimeout(searchTimer);
  if (delay === 0) void search();
  else searchTimer = setTimeout(() => void search(), delay);
}

function requestOf(): ViewRequest {
  const workspace = currentWorkspace();
  const { text, sentence, marks, trees, parser, treeIndex, budget } = workspace;
  return { ...setupOf(workspace), text, sentence, marks, trees, parser, treeIndex, unit: budget.unit };
}

let wanted: ViewRequest | undefined;
let isAsking = false;
let keys = 0;

/** One question is with the engine at a time, and only the latest is asked next. */
async function ask(): Promise<void> {
  if (isAsking) return;
  isAsking = true;
  for (let answered: ViewRequest | undefined; answered !== wanted;) {
    const asked = { key: ++keys, request: (answered = wanted as ViewRequest) };
    const view = await onBench((engine) => engine.view(asked)).catch((error): View => ({
      sentences: [],
      ruleProblems: [],
      problem: { message: messageOf(error), canRetry: true },
    }));
    const before = useBench.getState();
    const [old, now] = [before.view?.tree?.parse, view.tree?.parse];
    const was = old?.nodes[before.selected ?? -1];
    const alike =
      was && old?.text === now?.text
        ? now?.nodes.filter(({ start, end }) => start === was.start && end === was.end)
        : undefined;
    const selected = (
      alike?.find(({ category }) => category === was?.category) ??
      alike?.find(({ id }) => id === was?.id) ??
      alike?.[0]
    )?.id;
    useDownloads.setState({}, true);
    useBench.setState({ view, asked, selected, isBusy: answered !== wanted, picked: undefined, obstacle: undefined });
    const isTyping =
      before.asked && (before.asked.request.text !== answered.text || before.asked.request.rules !== answered.rules);
    searchSoon(isTyping ? SETTLE_MS : 0);
  }
  isAsking = false;
}

export function refresh(force = false): boolean {
  const request = requestOf();
  if (!force && shallow(request, wanted)) return false;
  wanted = request;
  useBench.setState({ isBusy: true });
  runner.outdate();
  void ask();
  return true;
}

export function startBench(): void {
  refresh();
  void warmWorkers(workersOf(currentWorkspace().solving));
  useOwnModels.subscribe(() => refresh());
  useStore.subscribe(({ workspace }, { workspace: before }) => {
    if (
      workspace === before ||
      refresh() ||
      (workspace.budget === before.budget && workspace.solving === before.solving)
    )
      return;
    useBench.setState({ picked: undefined, obstacle: undefined });
    searchSoon(workspace.budget === before.budget ? 0 : SETTLE_MS);
  });
}
