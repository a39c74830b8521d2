import { mulAdd, powerOfTwo } from "./lanes";

export function add(a: usize, b: usize, out: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) {
    v128.store(out + i, f32x4.add(v128.load(a + i), v128.load(b + i)));
  }
}

export function multiply(a: usize, b: usize, out: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) {
    v128.store(out + i, f32x4.mul(v128.load(a + i), v128.load(b + i)));
  }
}

/** Takes rows of any width: what a row's last vector reads of the next row lands past the end of `out`. */
export function sumColumns(x: usize, out: usize, rows: usize, rowBytes: usize): void {
  memory.fill(out, 0, rowBytes);
  for (let row: usize = 0; row < rows; row++) add(out, x + row * rowBytes, out, rowBytes);
}

/** exp(−x²/2). */
function gaussian(x: v128): v128 {
  return inline.always(powerOfTwo(f32x4.mul(f32x4.mul(x, x), f32x4.splat(-0.7213475204))));
}

/** dy · (Φ(x) + x φ(x)). Abramowitz and Stegun's 26.2.17 gives Φ from φ, so one exponential serves both. */
export function geluBackward(dy: usize, x: usize, out: usize, bytes: usize): void {
  const one = f32x4.splat(1);
  for (let i: usize = 0; i < bytes; i += 16) {
    const value = v128.load(x + i);
    const density = f32x4.mul(inline.always(gaussian(value)), f32x4.splat(0.3989422804));
    const t = f32x4.div(one, mulAdd(f32x4.abs(value), f32x4.splat(0.2316419), one));
    let series = mulAdd(t, f32x4.splat(1.330274429), f32x4.splat(-1.821255978));
    series = mulAdd(series, t, f32x4.splat(1.781477937));
    series = mulAdd(series, t, f32x4.splat(-0.356563782));
    series = mulAdd(series, t, f32x4.splat(0.31938153));
    const tail = f32x4.mul(f32x4.mul(series, t), density);
    const below = v128.bitselect(tail, f32x4.sub(one, tail), i32x4.shr_s(value, 31));
    v128.store(out + i, f32x4.mul(v128.load(dy + i), mulAdd(value, density, below)));
  }
}
