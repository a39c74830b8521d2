import { mulAdd, sumLanes } from "./lanes";

/** Adding this rounds a small float to a whole number, and leaves that in the low bits. */
const ROUNDER: f32 = 12582912;

function lowest(x: v128): f32 {
  const pairs = f32x4.pmin(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return min(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
}

function highest(x: v128): f32 {
  return -lowest(f32x4.neg(x));
}

/** The whole numbers nearest to x · factor + (shift − ROUNDER). */
function round(address: usize, factor: v128, shift: v128): v128 {
  return i32x4.sub(mulAdd(v128.load(address), factor, shift), f32x4.splat(ROUNDER));
}

/**
 * Turns each row into bytes q, with x ≈ scale · (q − zero), and writes its scale and zero to `ranges`. A range
 * for each row keeps one piece's outliers from blurring the rest, and its result free of its batch.
 * The width is a multiple of 16.
 */
export function quantiseRows(x: usize, out: usize, ranges: usize, rows: usize, rowBytes: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = x + row * rowBytes;
    const end = start + rowBytes;
    let low = f32x4.splat(0);
    let high = f32x4.splat(0);
    let taint = f32x4.splat(0);
    for (let i = start; i < end; i += 32) {
      const a = v128.load(i);
      const b = v128.load(i, 16);
      low = f32x4.pmin(low, f32x4.pmin(a, b));
      high = f32x4.pmax(high, f32x4.pmax(a, b));
      taint = f32x4.add(taint, f32x4.add(a, b));
    }
    const scale = max<f32>((highest(high) - lowest(low)) / 255, 1e-30);
    const zero = nearest<f32>(-lowest(low) / scale);
    // Bytes cannot hold a NaN, so the scale passes it on.
    store<f32>(ranges + row * 8, scale + 0 * sumLanes(taint));
    store<i32>(ranges + row * 8, i32(zero), 4);

    const factor = f32x4.splat(1 / scale);
    const shift = f32x4.splat(ROUNDER + zero);
    for (let i = start; i < end; i += 64) {
      const first = i16x8.narrow_i32x4_s(round(i, factor, shift), round(i + 16, factor, shift));
      const second = i16x8.narrow_i32x4_s(round(i + 32, factor, shift), round(i + 48, factor, shift));
      v128.store(out + (i - x) / 4, i8x16.narrow_i16x8_u(first, second));
    }
  }
}

/**
 * Turns rows of a weight into signed bytes of at most `limit`, with w ≈ scale · q, and writes each row's scale
 * and sum of q. The width is a multiple of 16.
 */
export function quantiseWeights(
  weights: usize,
  out: usize,
  scales: usize,
  sums: usize,
  rows: usize,
  rowBytes: usize,
  limit: f32,
): void {
  const shift = f32x4.splat(ROUNDER);
  for (let row: usize = 0; row < rows; row++) {
    const start = weights + row * rowBytes;
    const end = start + rowBytes;
    let high = f32x4.splat(0);
    let taint = f32x4.splat(0);
    for (let i = start; i < end; i += 32) {
      const a = f32x4.abs(v128.load(i));
      const b = f32x4.abs(v128.load(i, 16));
      high = f32x4.pmax(high, f32x4.pmax(a, b));
      taint = f32x4.add(taint, f32x4.add(a, b));
    }
    const scale = max<f32>(highest(high) / limit, 1e-30);
    const factor = f32x4.splat(1 / scale);
    let sum = i32x4.splat(0);
    for (let i = start; i < end; i += 64) {
      const first = i16x8.narrow_i32x4_s(round(i, factor, shift), round(i + 16, factor, shift));
      const second = i16x8.narrow_i32x4_s(round(i + 32, factor, shift), round(i + 48, factor, shift));
      sum = i32x4.add(sum, i32x4.extadd_pairwise_i16x8_s(i16x8.add(first, second)));
      v128.store(out + (i - weights) / 4, i8x16.narrow_i16x8_s(first, second));
    }
    store<f32>(scales + row * 4, scale + 0 * sumLanes(taint));
    // Exact, since the sums lie far below 2²⁴.
    store<i32>(sums + row * 4, i32(sumLanes(f32x4.convert_i32x4_s(sum))));
  }
}

/** Interleaves the bytes of rows i and i + 8 of a 16 × 16 tile. Four such rounds transpose it. */
function interleave(from: usize, fromStride: usize, to: usize, toStride: usize): void {
  for (let i: usize = 0; i < 8; i++) {
    const a = v128.load(from + i * fromStride);
    const b = v128.load(from + (i + 8) * fromStride);
    v128.store(
      to + 2 * i * toStride,
      i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
    );
    v128.store(
      to + (2 * i + 1) * toStride,
      i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31),
    );
  }
}

/** Both sides are multiples of 16. `work` has room for 512 bytes. */
export function transposeBytes(
  x: usize,
  out: usize,
  work: usize,
  rows: usize,
  columns: usize,
  outStride: usize,
): void {
  for (let column: usize = 0; column < columns; column += 16) {
    for (let row: usize = 0; row < rows; row += 16) {
      inline.always(interleave(x + row * columns + column, columns, work, 16));
      inline.always(interleave(work, 16, work + 256, 16));
      inline.always(interleave(work + 256, 16, work, 16));
      inline.always(interleave(work, 16, out + column * outStride + row, outStride));
    }
  }
}

/** Turns the integer products in `y` into floats, in place. `columns` is the weight's scales, sums and bias. */
export function dequantise(y: usize, ranges: usize, columns: usize, rows: usize, rowBytes: usize): void {
  const sums = columns + rowBytes;
  const bias = sums + rowBytes;
  for (let row: usize = 0; row < rows; row++) {
    const start = y + row * rowBytes;
    const scale = v128.load32_splat(ranges + row * 8);
    const zero = v128.load32_splat(ranges + row * 8, 4);
    for (let i: usize = 0; i < rowBytes; i += 16) {
      const product = i32x4.sub(v128.load(start + i), i32x4.mul(zero, v128.load(sums + i)));
      const factor = f32x4.mul(scale, v128.load(columns + i));
      v128.store(start + i, mulAdd(f32x4.convert_i32x4_s(product), factor, v128.load(bias + i)));
    }
  }
}
