#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError, messageOf } from '../base/errors.ts';
import { EXIT, report, UsageError } from './output.ts';
import { program } from './program.ts';

// A reader that has had enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? process.exitCode : (report(error.message), EXIT.refused)),
);
process.stderr.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  else {
    const isKnown = error instanceof InputError || error instanceof UsageError || (error as Error).name === 'LoadError';
    report(isKnown ? messageOf(error) : ((error as Error).stack ?? messageOf(error)));
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.refused;
  }
  // An open standard input would keep the process waiting.
  process.stdin.destroy();
}
