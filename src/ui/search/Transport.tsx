import { Pause, Play, StepBack, StepForward } from 'lucide-react';
import { useEffect } from 'react';
import { useStore } from 'zustand';
import { IconButton } from '../widgets/controls.tsx';
import type { Runner } from './runner.ts';

/** A replay takes this long for each step, within these bounds for the whole. */
const STEP_MS = 350;
const [SHORTEST_MS, LONGEST_MS] = [1000, 10_000];

/** Plays the recorded trace back, step by step. */
export function Transport({ runner: { store } }: { runner: Runner }) {
  const { run, cursor, replayMs } = useStore(store);
  const isPlaying = replayMs !== undefined;
  const total = run?.trace.steps.length ?? 0;
  const place = cursor ?? total;
  const seek = (to: number) =>
    store.setState({ cursor: to >= total ? undefined : Math.max(0, to), replayMs: undefined });
  useEffect(() => {
    if (!replayMs) return undefined;
    const [from, started] = [store.getState().cursor ?? 0, performance.now()];
    const pace = total / replayMs;
    let frame = requestAnimationFrame(function advance() {
      const next = from + Math.floor((performance.now() - started) * pace);
      if (next >= total) return store.setState({ cursor: undefined, replayMs: undefined });
      if (next !== store.getState().cursor) store.setState({ cursor: next });
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [replayMs, total, store]);
  const disabled = total < 2 || !(run?.result ?? run?.error);
  return (
    <div className="row transport" role="group" aria-label="Replay">
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Replay the search'}
        disabled={disabled}
        onClick={() =>
          store.setState({
            replayMs: isPlaying ? undefined : Math.max(SHORTEST_MS, Math.min(LONGEST_MS, total * STEP_MS)),
            cursor: cursor ?? 0,
          })
        }
      />
      <IconButton icon={StepBack} label="Step back" disabled={disabled} onClick={() => seek(place - 1)} />
      <IconButton
        icon={StepForward}
        label="Step forward"
        disabled={disabled}
        onClick={() => seek(place >= total ? 1 : place + 1)}
      />
      <input
        type="range"
        aria-label="Position in the trace"
        min={0}
        max={total}
        value={place}
        disabled={disabled}
        onChange={(event) => seek(event.target.valueAsNumber)}
      />
    </div>
  );
}
