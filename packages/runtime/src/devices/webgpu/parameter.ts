import * as tf from "@tensorflow/tfjs-core";
import type { Moment, ParameterWithMoments } from "../../moments.js";
import type { GpuBackend } from "./backend.js";

/** Its values, gradient and moments each keep one buffer, which kernels change in place. */
export class GpuParameter implements ParameterWithMoments {
  readonly shape: readonly number[];
  readonly trainable: boolean;
  readonly size: number;
  value!: tf.TensorInfo;
  /** Whether anything has been added to the gradient since the last update, which leaves it zero. */
  hasGradient = false;
  updates = 0;
  readonly #backend: GpuBackend;
  readonly #state: Partial<Record<"gradient" | "first" | "second", tf.TensorInfo>> = {};

  constructor(backend: GpuBackend, values: Float32Array, shape: readonly number[], trainable: boolean) {
    this.#backend = backend;
    this.shape = shape;
    this.trainable = trainable;
    this.size = tf.util.sizeFromShape([...shape]);
    this.write(values);
  }

  /** The gradient or one of AdamW's moments: zeros, until it is first asked for and changed. */
  state(name: "gradient" | "first" | "second"): tf.TensorInfo {
    this.#state[name] ??= this.#backend.lasting(this.shape);
    return this.#state[name];
  }

  /** The gradient, for a kernel that is about to add to it. */
  claimGradient(): tf.TensorInfo {
    this.hasGradient = true;
    return this.state("gradient");
  }

  read(): Promise<Float32Array> {
    return this.#backend.read(this.value.dataId) as Promise<Float32Array>;
  }

  // A write would overtake commands that are not yet submitted, so it goes to a new buffer.
  write(values: Float32Array): void {
    if (values.length !== this.size)
      throw new RangeError(`expected ${this.size} values, not ${values.length}`);
    const previous: tf.TensorInfo | undefined = this.value;
    this.value = this.#backend.lasting(this.shape, values);
    if (previous) this.#backend.disposeData(previous.dataId);
    this.#backend.flush();
  }

  async readGradient(): Promise<Float32Array> {
    if (!this.hasGradient) return new Float32Array(this.size);
    return (await this.#backend.read(this.state("gradient").dataId)) as Float32Array;
  }

  readMoment(moment: Moment): Promise<Float32Array> {
    return this.#backend.read(this.state(moment).dataId) as Promise<Float32Array>;
  }

  writeMoment(moment: Moment, values: Float32Array): void {
    this.#state[moment] = this.#backend.lasting(this.shape, values);
    this.#backend.flush();
  }

  dispose(): void {
    for (const { dataId } of [this.value, ...Object.values(this.#state)]) this.#backend.disposeData(dataId);
    this.#backend.flush();
  }
}
