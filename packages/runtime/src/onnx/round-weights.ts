/** A matrix with each row as `scale · bytes`. */
export interface RoundedRows {
  bytes: Int8Array;
  scales: Float32Array;
  /** Of each row's rounded values. */
  sums: Float32Array;
}

const LIMIT = 127;

/**
 * Rounds rows of `width` values. A `factor` of a product comes out transposed, as ONNX wants it, and safe on any
 * processor: those without VNNI add each two neighbouring products in 16 bits, so there the limit is on pairs.
 */
export function roundRows(values: Float32Array, width: number, use: "table" | "factor"): RoundedRows {
  const rows = values.length / width;
  const isFactor = use === "factor";
  const [rowStep, step] = isFactor ? [1, rows] : [width, 1];
  const bytes = new Int8Array(values.length);
  const [scales, sums] = [new Float32Array(rows), new Float32Array(rows)];
  for (let row = 0; row < rows; row++) {
    const own = values.subarray(row * width, (row + 1) * width);
    let highest = 1e-30;
    for (let i = 0; i < width; i++) {
      highest = Math.max(highest, Math.abs(own[i]!));
      if (isFactor && i % 2 === 1) highest = Math.max(highest, Math.abs(own[i - 1]! + own[i]!));
    }
    const scale = highest / LIMIT;
    let sum = 0;
    for (let i = 0; i < width; i++) {
      const byte = Math.floor(own[i]! / scale + 0.5);
      bytes[row * rowStep + i * step] = byte;
      sum += byte;
    }
    scales[row] = scale;
    sums[row] = scale * sum;
  }
  return { bytes, scales, sums };
}
