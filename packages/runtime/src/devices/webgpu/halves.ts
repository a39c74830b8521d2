import type { TensorInfo } from "@tensorflow/tfjs-core";

// Two 16-bit floats share a word, and kernels widen them with `unpack2x16float`, which every adapter has. The
// feature `shader-f16` would not do: Dawn withholds it from NVIDIA's cards under Vulkan.

/** A tensor whose buffer holds such words. Each value is a half times `scale`. */
export interface HalfTensor extends TensorInfo {
  scale: number;
}

export function isHalves(tensor: TensorInfo): tensor is HalfTensor {
  return "scale" in tensor;
}

/** What a kernel multiplies a weight's elements by. */
export function scaleOf(weight: TensorInfo): number {
  return isHalves(weight) ? weight.scale : 1;
}

/** How a kernel binds a weight. */
export type WeightKind = "in" | "halves";

/** Defines a kernel for each kind, and gives the choice of the one that reads a given weight. */
export function forWeights<Kernel>(define: (kind: WeightKind) => Kernel): (weight: TensorInfo) => Kernel {
  const [floats, halves] = [define("in"), define("halves")];
  return (weight) => (isHalves(weight) ? halves : floats);
}

/** WGSL for one element of a tensor, before any scale. */
export function elementOf(tensor: string, kind: WeightKind, place: string): string {
  if (kind === "in") return `${tensor}[${place}]`;
  return `unpack2x16float(${tensor}[(${place}) / 2] >> (16 * ((${place}) % 2))).x`;
}

/** One below the highest finite exponent of a half, which leaves room for rounding up. */
const TOP_EXPONENT = 29;
const SMALLEST_NORMAL = 0x400;
/** A float's exponent bias, less a half's. */
const BIAS_GAP = 112;

/**
 * Rounds to 11 significant bits, a tie to the even one. The scale is the power of two that puts the largest
 * value near the top of a half's range. Values that would be subnormal, 2²⁸ times smaller, become zero here,
 * since a GPU may or may not make them so. Undefined if a value is not finite.
 */
export function packHalves(values: Float32Array): { words: Int32Array; scale: number } | undefined {
  const floats = new Int32Array(values.buffer, values.byteOffset, values.length);
  let largest = 0;
  for (let i = 0; i < floats.length; i++) largest = Math.max(largest, floats[i]! & 0x7fffffff);
  if (largest >> 23 === 255) return undefined;
  const shift = Math.max(0, (largest >> 23) - TOP_EXPONENT);
  const words = new Int32Array(Math.ceil(values.length / 2));
  const halves = new Uint16Array(words.buffer);
  for (let i = 0; i < floats.length; i++) {
    const bits = floats[i]!;
    const magnitude = ((bits & 0x7fffffff) - (shift << 23) + 0xfff + ((bits >> 13) & 1)) >> 13;
    if (magnitude >= SMALLEST_NORMAL) halves[i] = magnitude | ((bits >> 16) & 0x8000);
  }
  return { words, scale: 2 ** (shift - BIAS_GAP) };
}

export function unpackHalves(words: Int32Array, scale: number, length: number): Float32Array {
  const halves = new Uint16Array(words.buffer, words.byteOffset, length);
  const floats = new Int32Array(halves).map(
    (half) => half && ((half & 0x8000) << 16) | (((half & 0x7fff) << 13) + (BIAS_GAP << 23)),
  );
  return new Float32Array(floats.buffer).map((value) => value * scale);
}
