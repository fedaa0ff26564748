import { accessSync, constants, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { writeFile } from 'atomically';
import { UsageError } from './output.ts';

/** Checks before the long work that its result will have somewhere to go. The file is replaced whole or not at all. */
export function saver(file: string): (content: string | Uint8Array) => Promise<void> {
  try {
    accessSync(dirname(resolve(file)), constants.W_OK);
  } catch {
    throw new UsageError(`${file} cannot be written: its folder does not exist or is not writable.`);
  }
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${file} is a folder, not a file.`);
  return (content) => writeFile(file, content);
}
