import { configureWasm, empty, matmul, type NDArrayCore, wasmConfig } from 'numpy-ts/core';

/*! numpy-ts: MIT licence, Copyright (c) 2025 Nicolas Dupont */
// The build bundles it into this module, since loading all of its files would add 200 ms to every start.
configureWasm({ maxMemory: 96 * 2 ** 20 });
// Relaxed SIMD rounds as each processor likes, and results must not depend on the browser.
wasmConfig.useRelaxedSimd = false;

/** Rows of 32-bit numbers in WebAssembly's memory, where SIMD multiplies them six times as fast as a loop can. */
export class Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float32Array;
  readonly #array: NDArrayCore;

  private constructor(array: unknown) {
    this.#array = array as NDArrayCore;
    [this.rows, this.columns] = this.#array.shape;
    this.values = this.#array.data as Float32Array;
  }

  /** Its values are whatever the memory held. */
  static blank(rows: number, columns: number): Matrix {
    return new Matrix(empty([rows, columns], 'float32'));
  }

  static of(rows: number, columns: number, values: ArrayLike<number>): Matrix {
    const matrix = Matrix.blank(rows, columns);
    matrix.values.set(values);
    return matrix;
  }

  times(other: Matrix): Matrix {
    return new Matrix(matmul(this.#array, other.#array));
  }

  transposed(): Matrix {
    const { rows, columns, values } = this;
    const result = Matrix.blank(columns, rows);
    const to = result.values;
    // Strips of rows keep both sides in the cache.
    for (let first = 0; first < rows; first += 16) {
      const last = Math.min(rows, first + 16);
      for (let j = 0; j < columns; j++) for (let i = first; i < last; i++) to[j * rows + i] = values[i * columns + j];
    }
    return result;
  }

  /** Gives the memory back now, and not when the garbage collector next runs. */
  free(): void {
    this.#array.dispose();
  }
}

/** The matrices of one computation, freed together. */
export class Arena {
  private held: Matrix[] = [];

  hold(matrix: Matrix): Matrix {
    this.held.push(matrix);
    return matrix;
  }

  zeros(rows: number, columns: number): Matrix {
    const matrix = this.hold(Matrix.blank(rows, columns));
    matrix.values.fill(0);
    return matrix;
  }

  free(): void {
    for (const matrix of this.held) matrix.free();
    this.held = [];
  }
}

/** The place of the highest of `count` scores, counted from `start`. */
export function highest(scores: Float32Array, start: number, count: number): number {
  let best = start;
  for (let i = start + 1; i < start + count; i++) if (scores[i] > scores[best]) best = i;
  return best - start;
}
