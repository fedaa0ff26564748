import TinyQueue from 'tinyqueue';
import type { SearchSettings } from './options.ts';
import type { Fixing } from './relaxation.ts';

/** A subproblem that is still to be solved. */
export interface OpenNode {
  id: number;
  parent: number;
  /** The branchings that lead here, from the root down. */
  fixings: Fixing[];
  /** Its parent's bound. */
  bound: number;
  /** How far its last branching moved that variable. */
  distance: number;
}

export const ROOT: OpenNode = { id: 0, parent: -1, fixings: [], bound: -Infinity, distance: 0 };

/** The list L. Ids grow as nodes are made, so the highest is the most recent. */
export function nodeQueue(selection: SearchSettings['selection'], nodes: OpenNode[] = []): TinyQueue<OpenNode> {
  const byBound = (a: OpenNode, b: OpenNode) => (a.bound === b.bound ? b.id - a.id : a.bound - b.bound);
  return new TinyQueue([...nodes], selection === 'best-bound' ? byBound : (a, b) => b.id - a.id);
}
