import { createRequire } from "node:module";
import { NomenError } from "@nomen/core";
import { describeCause } from "@nomen/core/internal";
import type { Tensor } from "onnxruntime-node";

export interface NativeSession {
  loadModel(buffer: ArrayBufferLike, offset: number, length: number, options: object): Promise<void> | void;
  /** Synchronous, and writes into the arrays of `outputs`. */
  run(inputs: Record<string, Tensor>, outputs: Record<string, Tensor | null>, options: object): unknown;
}

export interface OnnxBinding {
  Session: new () => NativeSession;
  Tensor: typeof Tensor;
}

/**
 * Unless told otherwise, ONNX Runtime keeps a device id and an event log in the user's cache, for upload to
 * its makers. Native code sees only the main thread's variables, so call this before starting a worker too.
 */
export function keepOnnxOffline(): void {
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
}

/**
 * The binding beneath `onnxruntime-node`, whose public `run` is asynchronous while the tape is not. It is
 * private, so the package's version is pinned, and `onnx-graph.test.ts` checks what we rely on.
 */
export function loadOnnxBinding(): OnnxBinding {
  const require = createRequire(import.meta.url);
  keepOnnxOffline();
  try {
    const { binding, initOrt } = require("onnxruntime-node/dist/binding");
    initOrt();
    return { Session: binding.InferenceSession, Tensor: require("onnxruntime-node").Tensor };
  } catch (cause) {
    const isIntelMac = process.platform === "darwin" && process.arch === "x64";
    const reason = isIntelMac ? "it has no build for Intel Macs" : describeCause(cause).split("\n")[0];
    throw new NomenError("DEVICE_UNAVAILABLE", `the cpu device cannot load ONNX Runtime: ${reason}`, {
      cause,
    });
  }
}
