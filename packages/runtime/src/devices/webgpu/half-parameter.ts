import type { Parameter } from "../../operations.js";
import type { GpuBackend } from "./backend.js";
import { type HalfTensor, packHalves, unpackHalves } from "./halves.js";
import { GpuParameter } from "./parameter.js";

/** A frozen matrix in 16 bits. */
export function halfParameter(
  backend: GpuBackend,
  values: Float32Array,
  shape: readonly number[],
): Parameter {
  const size = shape[0]! * shape[1]!;
  if (shape.length !== 2 || values.length !== size)
    throw new RangeError(`${values.length} values are no matrix of [${shape}]`);
  const packed = packHalves(values);
  // Damaged weights must still give results that are not numbers.
  if (!packed) return new GpuParameter(backend, values, shape, false);
  const { scale } = packed;
  const value = { ...backend.lasting([packed.words.length], packed.words), shape: [...shape], scale };
  backend.flush();
  return new HalfParameter(backend, value, size);
}

class HalfParameter implements Parameter {
  readonly trainable = false;
  readonly value: HalfTensor;
  readonly shape: readonly number[];
  readonly size: number;
  readonly #backend: GpuBackend;

  constructor(backend: GpuBackend, value: HalfTensor, size: number) {
    this.#backend = backend;
    this.value = value;
    this.shape = value.shape;
    this.size = size;
  }

  async read(): Promise<Float32Array> {
    const words = (await this.#backend.read(this.value.dataId)) as Int32Array;
    return unpackHalves(words, this.value.scale, this.size);
  }

  write(): void {
    throw new TypeError("a weight that is held in 16 bits cannot be changed");
  }

  async readGradient(): Promise<Float32Array> {
    return new Float32Array(this.size);
  }

  dispose(): void {
    this.#backend.disposeData(this.value.dataId);
    this.#backend.flush();
  }
}
