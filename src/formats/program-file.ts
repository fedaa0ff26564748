import { InputError } from '../base/errors.ts';
import { checkLimit, LIMITS } from '../base/limits.ts';
import { loadHighs, modelDataOf, withLog } from '../solvers/program/highs.ts';
import type { Program } from '../solvers/program/program.ts';
import { linesOf } from './lines.ts';

export const PROGRAM_FORMATS = ['lp', 'mps'] as const;
export type ProgramFormat = (typeof PROGRAM_FORMATS)[number];

/** An MPS file has a ROWS section at the margin, which an LP file cannot. */
const formatOf = (text: string): ProgramFormat => (/^ROWS[ \t]*$/im.test(text) ? 'mps' : 'lp');

const LP_OBJECTIVE = /^[ \t]*(?:max|min)(?:imi[sz]e|imum)?\b/im;

/** HiGHS reads past these faults in silence, and would solve some other program than the one meant. */
function checkOutline(text: string, format: ProgramFormat): void {
  if (format === 'mps') {
    if (!/^ENDATA/im.test(text)) throw new InputError('The MPS file has no ENDATA line; it may be cut off.');
    return;
  }
  const objective = LP_OBJECTIVE.exec(text);
  if (!objective)
    throw new InputError(
      'This is neither an LP file (no line starts with Maximize or Minimize) nor an MPS file (no ROWS section).',
    );
  if (!/^[ \t]*end\b/im.test(text)) throw new InputError('The LP file has no End line; it may be cut off.');
}

/** Reads CPLEX LP or MPS with HiGHS's own readers, and refuses what is not a mixed-binary linear program. */
export async function readProgram(source: string): Promise<Program> {
  checkLimit(source.length, LIMITS.programBytes, 'The file', 'characters');
  const whole = `${linesOf(source).join('\n')}\n`;
  const format = formatOf(whole);
  checkOutline(whole, format);
  // A title above the objective is no part of the program.
  const data = format === 'lp' ? whole.slice(whole.search(LP_OBJECTIVE)) : whole;
  const highs = await loadHighs();
  return highs.withModel((model) => {
    const log: string[] = [];
    let failed = false;
    withLog(log, () => (failed = model.raw.readModel({ format, data }).status === highs.constants.status.error));
    const complaints = log
      .filter((line) => /^ERROR|^WARNING.*(?:ignored|not defined|undefined)/i.test(line))
      .map((line) => line.replace(/^\w+:\s*/, '').replace(/\S*\.(?:lp|mps)\b/, 'the file'));
    if (failed || complaints.length > 0)
      throw new InputError(
        `The ${format.toUpperCase()} file is malformed. ${complaints.slice(0, 3).join(' ') || 'HiGHS could not parse it.'}`.trim(),
      );
    const { numCols, numRows, hessianNonzeros } = model.getDimensions();
    if (numCols === 0) throw new InputError(`The ${format.toUpperCase()} file has no variables.`);
    checkLimit(numCols, LIMITS.programVariables, 'The program', 'variables');
    if (hessianNonzeros > 0) throw new InputError('The objective is quadratic. Only linear objectives can be solved.');

    const { sense, offset, colCost, colLower, colUpper, rowLower, rowUpper, matrix, integrality } = model.getLp('csc');
    const names = Array.from({ length: numCols }, (_, column) => model.getColName(column));
    const binaries: number[] = [];
    integrality.forEach((type, column) => {
      if (type === highs.constants.variableType.continuous) return;
      if (type !== highs.constants.variableType.integer)
        throw new InputError(`${names[column]} is semi-continuous. Variables must be binary or continuous.`);
      [colLower[column], colUpper[column]] = [Math.ceil(colLower[column]) + 0, Math.floor(colUpper[column])];
      if (colLower[column] < 0 || colUpper[column] > 1) {
        throw new InputError(
          `${names[column]} is a general integer, from ${colLower[column]} to ${colUpper[column]}. Integer variables must be binary.`,
        );
      }
      binaries.push(column);
    });
    const { starts, indices, values } = matrix;
    const maximize = sense === highs.constants.objectiveSense.maximize;
    const bounds = {
      lower: colLower,
      upper: colUpper,
      rowLower: rowLower.slice(0, numRows),
      rowUpper: rowUpper.slice(0, numRows),
    };
    return {
      maximize,
      offset,
      cost: colCost,
      ...bounds,
      starts,
      indices,
      values,
      binaries: Int32Array.from(binaries),
      names,
    };
  });
}

export async function writeProgram(program: Program, format: ProgramFormat): Promise<string> {
  const highs = await loadHighs();
  return highs.withModel((model) => {
    model.options.set({ output_flag: false });
    model.passModel({ ...modelDataOf(highs, program, true), colNames: program.names, rowNames: program.rowNames });
    return format === 'lp' ? model.exportModel('lp') : new TextDecoder().decode(model.exportModel('mps'));
  });
}
