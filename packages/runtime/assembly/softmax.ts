import { powerOfTwo, sumLanes } from "./lanes";

// A row here has any width, so its last few floats go one at a time.

export function highest(x: usize, bytes: usize): f32 {
  const whole = bytes & ~15;
  let lanes = f32x4.splat(-Infinity);
  for (let i: usize = 0; i < whole; i += 16) lanes = f32x4.pmax(lanes, v128.load(x + i));
  for (let i = whole; i < bytes; i += 4) lanes = f32x4.pmax(lanes, v128.load32_splat(x + i));
  return max(
    max(f32x4.extract_lane(lanes, 0), f32x4.extract_lane(lanes, 1)),
    max(f32x4.extract_lane(lanes, 2), f32x4.extract_lane(lanes, 3)),
  );
}

function shiftedExp(x: v128, shift: v128): v128 {
  return inline.always(powerOfTwo(f32x4.mul(f32x4.sub(x, shift), f32x4.splat(Mathf.LOG2E))));
}

/** out = weight · softmax(x), where `top` is the highest of x. Returns Σ exp(x − top). */
export function softmax(x: usize, out: usize, bytes: usize, top: f32, weight: f32): f64 {
  const whole = bytes & ~15;
  const shift = f32x4.splat(top);
  let total: f64 = 0;
  // Short runs in 32 bits, summed in 64, keep small terms from vanishing beside a large total.
  for (let start: usize = 0; start < whole; start += 1024) {
    const end = min(start + 1024, whole);
    let sum = f32x4.splat(0);
    for (let i = start; i < end; i += 16) {
      const terms = inline.always(shiftedExp(v128.load(x + i), shift));
      v128.store(out + i, terms);
      sum = f32x4.add(sum, terms);
    }
    total += sumLanes(sum);
  }
  for (let i = whole; i < bytes; i += 4) {
    const term = f32x4.extract_lane(shiftedExp(v128.load32_splat(x + i), shift), 0);
    store<f32>(out + i, term);
    total += term;
  }

  const factor = f32(weight / total);
  const factors = f32x4.splat(factor);
  for (let i = out; i < out + whole; i += 16) v128.store(i, f32x4.mul(v128.load(i), factors));
  for (let i = out + whole; i < out + bytes; i += 4) store<f32>(i, load<f32>(i) * factor);
  return total;
}
