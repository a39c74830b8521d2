import { createRequire } from "node:module";
import * as tf from "@tensorflow/tfjs-core";
import type { Defer, Device, Differentiable } from "../device.js";

/**
 * The core package's Node build has no gradients for its own operations, so our build bundles them. Prediction
 * never needs them, so they are loaded late. The path is the same from src and from dist.
 */
function registerStockGradients(): void {
  if (!tf.getGradient(tf.Add)) createRequire(import.meta.url)("../../dist/bundled/gradients.cjs");
}

/**
 * TensorFlow.js's tape, for one back end.
 *
 * Parameters are not tape variables, because the tape wants a dense, freshly made gradient for each. They
 * gather their own instead. An operation that trains one takes `anchor` as a further input, and the tape
 * differentiates by that: so it visits just the operations above some trainable parameter.
 */
export class Tape {
  readonly #backend: string;
  #anchor: tf.Scalar | undefined;
  /** Results known to depend on the anchor. An operation on one is visited anyway. */
  readonly #anchored = new Set<tf.Tensor>();
  readonly #deferred: (() => void)[] = [];

  constructor(backend: string) {
    this.#backend = backend;
  }

  /** Whether a backward pass may follow what is computed now. */
  get recording(): boolean {
    return this.#anchor !== undefined && tf.engine().isTapeOn();
  }

  /** `trains` says that `backward` gives gradients straight to parameters. */
  record<Result extends tf.Tensor>(
    inputs: tf.Tensor[],
    trains: boolean,
    forward: () => Differentiable<Result>,
  ): Result {
    if (!this.recording) return tf.tidy(() => forward().value);
    const isAnchored = inputs.some((input) => this.#anchored.has(input));
    const anchors = trains && !isAnchored ? [this.#anchor!] : [];
    const result = tf.customGrad((...given) => {
      const { value, saved = [], backward } = forward();
      (given.at(-1) as tf.GradSaveFunc)(saved);
      const gradFunc = (dy: Result, kept: tf.Tensor[]): tf.Tensor[] => {
        const gradients = tf.tidy(() => [...backward(dy, kept), ...anchors.map(() => tf.scalar(0))]);
        // The tape would hold all of these until its last step, which doubles the peak.
        tf.dispose([dy, ...kept]);
        return gradients;
      };
      return { value, gradFunc };
    })(...inputs, ...anchors);
    if (trains || isAnchored) this.#anchored.add(result);
    return result;
  }

  readonly run: Device["run"] = (compute) => {
    // The choice of back end is global, and the host program may have made its own.
    const previous = tf.getBackend();
    if (previous === this.#backend) return tf.tidy(compute);
    void tf.setBackend(this.#backend);
    try {
      return tf.tidy(compute);
    } finally {
      if (previous) void tf.setBackend(previous);
    }
  };

  readonly constant: Device["constant"] = (compute) =>
    this.record([], false, () => ({ value: compute(), backward: () => [] }));

  readonly customOperation: Device["customOperation"] = (inputs, forward) => {
    const releases = this.recording ? this.#deferred : [];
    const defer: Defer = (release) => void releases.push(release);
    try {
      return this.record(inputs, false, () => forward(defer));
    } finally {
      if (releases !== this.#deferred) for (const release of releases) release();
    }
  };

  /** The part of a device that is the same on all. */
  get methods(): Pick<Device, "run" | "constant" | "customOperation" | "backward"> {
    const { run, constant, customOperation, backward } = this;
    return { run, constant, customOperation, backward };
  }

  readonly backward: Device["backward"] = (computeLoss) =>
    this.run(() => {
      registerStockGradients();
      const { state } = tf.engine();
      this.#anchor = tf.scalar(0);
      try {
        return tf.engine().gradients(computeLoss, [this.#anchor], undefined, true).value;
      } catch (error) {
        for (const node of state.activeTape ?? []) tf.dispose(node.saved ?? []);
        throw error;
      } finally {
        this.#anchor = undefined;
        this.#anchored.clear();
        for (const release of this.#deferred.splice(0)) release();
      }
    });
}
