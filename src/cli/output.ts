import { once } from 'node:events';
import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import { InputError } from '../base/errors.ts';
import type { Progress } from '../train/progress.ts';

export const EXIT = { done: 0, refused: 1, usage: 2 } as const;

/** The call itself is wrong: an option, or a file that it names. */
export class UsageError extends Error {}

/** Runs a check on something that the call names, so that what it refuses counts as a wrong call. */
export async function asUsage<T>(check: () => T | Promise<T>, prefix = ''): Promise<T> {
  try {
    return await check();
  } catch (error) {
    throw error instanceof InputError ? new UsageError(prefix + error.message) : error;
  }
}

let bar: SingleBar | undefined;

export function endProgress(): void {
  bar?.stop();
  bar = undefined;
}

export function report(message: string): void {
  endProgress();
  // A file's control characters must not reach the terminal.
  process.stderr.write(`secateur: ${message.replace(/(?!\n)\p{Cc}/gu, ' ')}\n`);
}

/** Tells of input that was refused or infeasible. The rest of the work goes on. */
export function reportFailure(message: string): void {
  report(message);
  process.exitCode = EXIT.refused;
}

/** Waits while the reader catches up, so that output never piles up in memory. */
export async function print(text: string): Promise<void> {
  if (process.stdout.isTTY) endProgress();
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** A bar on a terminal. Elsewhere, `inLogs` prints a line for each stage. */
export function progressBar(inLogs = false): Progress {
  let lastStage = '';
  return (stage, done, note = '') => {
    if (!process.stderr.isTTY) {
      if (inLogs && stage !== lastStage) report(`${stage}…`);
      lastStage = stage;
      return;
    }
    if (!bar) {
      const { SingleBar: Bar, Presets } = createRequire(import.meta.url)(
        'cli-progress',
      ) as typeof import('cli-progress');
      bar = new Bar(
        { format: '{stage} {bar} {percentage}% {note}', clearOnComplete: true, barsize: 30, linewrap: true },
        Presets.shades_classic,
      );
      bar.start(1, 0, { stage, note });
    }
    bar.update(Math.max(0, Math.min(done, 0.999)), { stage, note });
  };
}
