import { InputError } from './errors.ts';

/** Every size past which input is refused. docs/limits.md gives the reasons. */
export const LIMITS = {
  sentenceTokens: 250,
  sentenceChars: 10_000,
  documentChars: 5_000_000,
  fileBytes: 200_000_000,
  programBytes: 20_000_000,
  programVariables: 200_000,
  quadraticVariables: 2_000,
  tableCells: 60_000_000,
  rules: 5_000,
  ruleChars: 1_000_000,
  treeDepth: 600,
  linkChars: 60_000,
  workspaceChars: 20_000_000,
  workers: 64,
} as const;

export function checkLimit(size: number, limit: number, what: string, unit: string, advice = ''): void {
  if (size <= limit) return;
  const [found, most] = [size, limit].map((value) => value.toLocaleString('en'));
  throw new InputError(`${what} has ${found} ${unit}; the limit is ${most}.${advice && ` ${advice}`}`);
}
