import { setNativeVariable } from "./set-native-variable.js";

export const CUDA_PACKAGE = "@tensorflow/tfjs-node-gpu";

/** For TensorFlow's native code, unless the user has set them. */
export const CUDA_SETTINGS = {
  TF_CPP_MIN_LOG_LEVEL: "3",
  // Otherwise TensorFlow claims all of the card's memory at once.
  TF_FORCE_GPU_ALLOW_GROWTH: "true",
  // Recent cards would round products to 10 bits, and no longer agree with the other devices.
  NVIDIA_TF32_OVERRIDE: "0",
};

/** In any thread, before the binding loads. */
export function applySettings(): void {
  for (const [name, value] of Object.entries(CUDA_SETTINGS))
    setNativeVariable(name, process.env[name] ?? value);
}

/**
 * The binding calls these in every operation. Node 22 warns of them, and Node 23 removed the second. The probe
 * runs this function's text, so it stands alone.
 */
export function restoreUtilities(util: Record<string, unknown>): void {
  util.isArray = Array.isArray;
  util.isNullOrUndefined = (value: unknown): boolean => value === null || value === undefined;
}

export function describeBinding(foundGpu: boolean): string {
  return foundGpu ? "an NVIDIA GPU, through TensorFlow" : "the CPU, through TensorFlow, which found no GPU";
}

/** With no GPU the binding takes the CPU by itself. Only tests of this code path want that. */
export function allowsCpu(): boolean {
  return process.env.NOMEN_CUDA_ON_CPU === "1";
}
