import type { Highs, ModelData } from 'highs';
import type { Program } from './program.ts';

let loading: Promise<Highs> | undefined;

/** One runtime for each thread, loaded when first needed. */
export function loadHighs(): Promise<Highs> {
  const print = () => {};
  loading ??= import('highs').then(({ default: load }) => load({ print, printErr: print }));
  loading.catch(() => (loading = undefined));
  return loading;
}

export function modelDataOf(highs: Highs, program: Program, integral: boolean): ModelData {
  const { cost, lower, upper, rowLower, rowUpper, starts, indices, values } = program;
  const size = { numCols: cost.length, numRows: rowLower.length };
  const integrality = new Int32Array(integral ? cost.length : 0);
  if (integral) for (const column of program.binaries) integrality[column] = highs.constants.variableType.integer;
  return {
    ...size,
    sense: highs.constants.objectiveSense[program.maximize ? 'maximize' : 'minimize'],
    offset: program.offset,
    colCost: cost,
    colLower: lower,
    colUpper: upper,
    rowLower,
    rowUpper,
    matrix: { format: 'csc', ...size, starts, indices, values },
    ...(integral && { integrality }),
  };
}
