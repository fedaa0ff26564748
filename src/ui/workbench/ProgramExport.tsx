import { InputError } from '../../base/errors.ts';
import type { ProgramFormat } from '../../formats/program/index.ts';
import { onBench } from '../engine/client.ts';
import { attempt } from '../state/notices.ts';
import { currentWorkspace } from '../state/store.ts';
import { download } from '../widgets/files.ts';
import { useBench } from './bench.ts';
import { budgetOptionsOf } from './shown.ts';

async function save(format: ProgramFormat): Promise<void> {
  const { asked } = useBench.getState();
  const { budget, solving } = currentWorkspace();
  if (!asked) return;
  const { program, message } = await onBench((engine) =>
    engine.prepare(asked, budgetOptionsOf(budget), solving.form, true, true),
  );
  if (!program) throw new InputError(message);
  download(`sentence.${format}`, await onBench((engine) => engine.writeProgram(program, format)));
}

export function ProgramExport() {
  return (['lp', 'mps'] as const).map((format) => (
    <button key={format} onClick={() => attempt(() => save(format))}>
      Program as {format.toUpperCase()}
    </button>
  ));
}
