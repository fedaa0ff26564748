import { useStore } from 'zustand';
import { runner } from './bench.ts';

/** δ of each token in the relaxation of the search node that is selected, if one is. */
export const useRelaxedPoint = (): number[] | undefined =>
  useStore(runner.store, ({ run, selectedNode, isStale }) =>
    isStale || selectedNode === undefined ? undefined : run?.trace.nodes[selectedNode]?.point,
  );
