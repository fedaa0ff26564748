/** Row counts are padded to this, so that `multiply` has no ragged edge. Widths are multiples of it too. */
export const BLOCK = 4;

export const padded = (count: number): number => Math.ceil(count / BLOCK) * BLOCK;

/** c[n×m] += a[n×k] · b[m×k]ᵀ. Eight sums at a time fit the registers and halve the loads. */
export function multiply(a: Float64Array, b: Float64Array, c: Float64Array, n: number, m: number, k: number): void {
  for (let i = 0; i < n; i += 2) {
    for (let j = 0; j < m; j += 4) {
      let s0 = 0,
        s1 = 0,
        s2 = 0,
        s3 = 0,
        t0 = 0,
        t1 = 0,
        t2 = 0,
        t3 = 0;
      for (let p = i * k, q = j * k, end = p + k; p < end; p++, q++) {
        const upper = a[p];
        const lower = a[p + k];
        const b0 = b[q];
        const b1 = b[q + k];
        const b2 = b[q + 2 * k];
        const b3 = b[q + 3 * k];
        s0 += upper * b0;
        s1 += upper * b1;
        s2 += upper * b2;
        s3 += upper * b3;
        t0 += lower * b0;
        t1 += lower * b1;
        t2 += lower * b2;
        t3 += lower * b3;
      }
      const at = i * m + j;
      c[at] += s0;
      c[at + 1] += s1;
      c[at + 2] += s2;
      c[at + 3] += s3;
      c[at + m] += t0;
      c[at + m + 1] += t1;
      c[at + m + 2] += t2;
      c[at + m + 3] += t3;
    }
  }
}

export function transpose(from: Float64Array, to: Float64Array, rows: number, columns: number): Float64Array {
  for (let i = 0; i < rows; i++) for (let j = 0; j < columns; j++) to[j * rows + i] = from[i * columns + j];
  return to;
}
