import type { Parameter } from "./operations.js";

/** A dense layer's weight in 8 bits: weight[o][i] ≈ scales[o] · values[o][i]. */
export interface QuantisedWeight {
  shape: readonly [outputs: number, inputs: number];
  values: Int8Array;
  scales: Float32Array;
}

/** How a device holds frozen weights in fewer than 32 bits. */
export interface Quantiser {
  /**
   * The form that `quantise` gives, which belongs in the key of a cache: `int7` on a processor without VNNI.
   * It is undefined on a device that computes in 32 bits only.
   */
  readonly quantisation: "int8" | "int7" | undefined;
  /** Undefined where the device has no 8-bit product for this shape. */
  quantise(values: Float32Array, shape: readonly number[]): QuantisedWeight | undefined;
  /**
   * A frozen weight for `dense`, whose products are 8-bit in both passes. The arrays are not kept, and `read`
   * gives the rounded values. `backward` also prepares it for gradients, which is slower if left until then.
   */
  quantisedParameter(weight: QuantisedWeight, options?: { backward?: boolean }): Parameter;
  /**
   * A frozen matrix in 16 bits, on a device that has that form: a weight for `dense`, a table for `embed`, or
   * one to `watch`. Products are still 32-bit. `values` is not kept, and `read` gives the rounded values.
   */
  halfParameter?(values: Float32Array, shape: readonly number[]): Parameter;
}

export function dequantise({ shape: [, inputs], values, scales }: QuantisedWeight): Float32Array {
  return new Float32Array(values).map((value, i) => value * scales[Math.floor(i / inputs)]!);
}

/** For a device that widens such a weight to 32 bits again. */
export function withoutQuantisation(
  freeze: (values: Float32Array, shape: readonly number[]) => Parameter,
): Quantiser {
  return {
    quantisation: undefined,
    quantise: () => undefined,
    quantisedParameter: (weight) => freeze(dequantise(weight), weight.shape),
  };
}
