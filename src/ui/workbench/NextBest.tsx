import { useMemo } from 'react';
import { onBench } from '../engine/client.ts';
import { useWorkspace } from '../state/store.ts';
import { formatNumber } from '../widgets/Chart.tsx';
import { useAnswer } from '../widgets/hooks.ts';
import { useBench } from './bench.ts';
import { budgetOptionsOf, renderSolution, roomIn } from './shown.ts';

export function NextBest() {
  const optimized = useBench(({ view }) => view?.optimized);
  const asked = useBench((bench) => bench.asked);
  const picked = useBench((bench) => bench.picked);
  const budget = useWorkspace((workspace) => workspace.budget);
  const question = useMemo(() => {
    if (!optimized || !asked) return undefined;
    return async () => {
      const solutions = await onBench((engine) => engine.alternatives(asked, budgetOptionsOf(budget)));
      return solutions.map((solution) => ({
        solution,
        text: renderSolution(optimized, solution, roomIn(budget)).text,
      }));
    };
  }, [optimized, asked, budget]);
  const { value = [], isPending } = useAnswer(question, 60);
  if (value.length === 0) return <p className="empty">{isPending ? '' : 'No compression meets this length.'}</p>;
  return (
    <ol className="choices" aria-busy={isPending}>
      {value.map(({ solution, text }, rank) => (
        <li key={solution.kept.join()}>
          <button
            disabled={isPending}
            aria-pressed={picked ? picked.kept.join() === solution.kept.join() : rank === 0}
            onClick={() => useBench.setState({ picked: solution })}
          >
            <span className="prose">{text}</span>
            <small>{rank === 0 ? 'best' : formatNumber(solution.objective - value[0].solution.objective, 2)}</small>
          </button>
        </li>
      ))}
    </ol>
  );
}
