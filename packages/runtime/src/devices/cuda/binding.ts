import { createRequire } from "node:module";
import * as tf from "@tensorflow/tfjs-core";
import { outOfMemory } from "../out-of-memory.js";
import { applySettings, CUDA_PACKAGE, restoreUtilities } from "./prepare.js";

export const CUDA_BACKEND = "tensorflow";

interface Attribute {
  name: string;
  type: number;
  value: unknown;
}

type Constant =
  "TF_FLOAT" | "TF_INT32" | "TF_ATTR_TYPE" | "TF_ATTR_STRING" | "TF_ATTR_SHAPE" | "TF_ATTR_BOOL";
const ALLOCATING_CALLS = ["createTensor", "executeOp", "tensorDataSync"] as const;

/** What we use of the package's back end, whose own types are absent wherever it is not installed. */
interface NodeBackend {
  isUsingGpuDevice: boolean;
  binding: Record<Constant, number> &
    Record<(typeof ALLOCATING_CALLS)[number], (...args: unknown[]) => unknown>;
  executeMultipleOutputs(
    name: string,
    attributes: Attribute[],
    inputs: tf.Tensor[],
    count: number,
  ): tf.Tensor[];
}

/** Status 8 is RESOURCE_EXHAUSTED. A copy to a full GPU fails with the last of these instead. */
const MEMORY_FAILURE =
  /TF_Status: 8\b|OOM when allocating|OUT_OF_MEMORY|ALLOC_FAILED|Dst tensor is not initialized/;
const DEVICE_LOSS = /CUDA_ERROR_(LAUNCH_TIMEOUT|LAUNCH_FAILED|DEVICE_UNAVAILABLE|ECC_UNCORRECTABLE)/;

/** Runs TensorFlow's own operations, including those that TensorFlow.js has no name for. */
export class Binding {
  readonly #backend: NodeBackend;

  constructor() {
    this.#backend = loadBackend();
    const { binding } = this.#backend;
    const guards = ALLOCATING_CALLS.map((name) => [
      name,
      { value: guarded(binding[name]), configurable: true },
    ]);
    this.#backend.binding = Object.create(binding, Object.fromEntries(guards));
  }

  get foundGpu(): boolean {
    return this.#backend.isUsingGpuDevice;
  }

  /** The binding infers no types. `types` maps each type attribute to its value; most have only `T`. */
  execute(
    name: string,
    inputs: tf.Tensor[],
    { outputs = 1, types = { T: "TF_FLOAT" }, more = [] }: ExecuteOptions = {},
  ): tf.Tensor[] {
    const { binding } = this.#backend;
    const attributes: Attribute[] = [
      ...Object.entries(types).map(([name, type]) => ({
        name,
        type: binding.TF_ATTR_TYPE,
        value: binding[type],
      })),
      ...more.map(([name, type, value]) => ({ name, type: binding[type], value })),
    ];
    return this.#backend.executeMultipleOutputs(name, attributes, inputs, outputs);
  }

  /** An operation on floats that has one result. */
  call<Result extends tf.Tensor>(name: string, ...inputs: tf.Tensor[]): Result {
    return this.execute(name, inputs)[0] as Result;
  }
}

interface ExecuteOptions {
  outputs?: number;
  types?: Record<string, Constant>;
  more?: [name: string, type: Constant, value: unknown][];
}

function loadBackend(): NodeBackend {
  const require = createRequire(import.meta.url);
  applySettings();
  restoreUtilities(require("node:util"));
  const [previous, quiet] = [tf.getBackend(), tf.env().getBool("PROD")];
  // The package makes itself the current back end, and warns if it brings a second copy of TensorFlow.js.
  tf.env().set("PROD", true);
  try {
    require(CUDA_PACKAGE);
  } finally {
    tf.env().set("PROD", quiet);
    if (previous) void tf.setBackend(previous);
  }
  return tf.findBackend(CUDA_BACKEND) as unknown as NodeBackend;
}

function guarded(call: (...args: unknown[]) => unknown): typeof call {
  return (...args) => {
    try {
      return call(...args);
    } catch (error) {
      if (MEMORY_FAILURE.test(String(error))) throw outOfMemory("the GPU ran out of memory", error);
      throw DEVICE_LOSS.test(String(error)) ? outOfMemory("the GPU was lost", error) : error;
    }
  };
}
