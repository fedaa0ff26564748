import { checkLimit, LIMITS } from '../../base/limits.ts';
import { loadHighs, modelDataOf } from '../../solvers/program/highs.ts';
import type { Program } from '../../solvers/program/program.ts';
import { linesOf } from '../lines.ts';
import { readLp } from './lp.ts';
import { readMps } from './mps.ts';

export const PROGRAM_FORMATS = ['lp', 'mps'] as const;
export type ProgramFormat = (typeof PROGRAM_FORMATS)[number];

/**
 * Reads CPLEX LP or MPS, and refuses what is not a mixed-binary linear program. HiGHS's own readers are no use here:
 * in WebAssembly a malformed LP file aborts the runtime without a cause, and a malformed MPS file can hang it.
 */
export function readProgram(source: string): Program {
  checkLimit(source.length, LIMITS.programBytes, 'The file', 'characters');
  const lines = linesOf(source);
  const isMps = lines.some((line) => line.trim().toUpperCase() === 'ROWS');
  return (isMps ? readMps(lines) : readLp(lines)).finish();
}

export async function writeProgram(program: Program, format: ProgramFormat): Promise<string> {
  const highs = await loadHighs();
  return highs.withModel((model) => {
    model.options.set({ output_flag: false });
    model.passModel({ ...modelDataOf(highs, program, true), colNames: program.names, rowNames: program.rowNames });
    return format === 'lp' ? model.exportModel('lp') : new TextDecoder().decode(model.exportModel('mps'));
  });
}
