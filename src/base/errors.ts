/** Input that Secateur refuses. The message names the cause and is written for the user. */
export class InputError extends Error {
  override name = 'InputError';
}

/** An error at a known line of a file or an editor, counted from 1. */
export class LineError extends InputError {
  readonly line: number;
  readonly reason: string;

  constructor(line: number, reason: string) {
    super(`Line ${line}: ${reason}`);
    this.line = line;
    this.reason = reason;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
