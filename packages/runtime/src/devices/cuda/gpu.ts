import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Gpu, GpuStatus } from "../gpu.js";
import { findPackage, runProbe } from "../run-probe.js";
import { findCard, objectionTo } from "./card.js";
import { allowsCpu, CUDA_PACKAGE, CUDA_SETTINGS, describeBinding, restoreUtilities } from "./prepare.js";

const LIBRARIES = "CUDA 11.2 and cuDNN 8.1";
const ALTERNATIVE = "--device webgpu needs no CUDA";

// The product proves that cuBLAS loads and has code for this card.
const PROBE = `
  (${restoreUtilities})(require("node:util"));
  const tf = require(entry);
  if (tf.matMul([[2]], [[3]]).dataSync()[0] !== 6) throw new Error("it gave a wrong result");
  return tf.backend().isUsingGpuDevice;`;

function mayBePresent(): boolean {
  if (!findPackage(CUDA_PACKAGE)) return false;
  if (process.platform === "win32")
    return existsSync(join(process.env.SystemRoot ?? "", "System32/nvcuda.dll"));
  return existsSync("/dev/nvidiactl") || existsSync("/dev/dxg");
}

async function probe(timeout: number): Promise<GpuStatus> {
  const card = allowsCpu() ? undefined : await findCard(timeout);
  const objection = card && objectionTo(card);
  if (objection) return { works: false, problem: objection, remedy: "use --device webgpu, or an older card" };
  const entry = findPackage(CUDA_PACKAGE);
  if (!entry) {
    const remedy = `on a machine with an NVIDIA GPU up to Ada, ${LIBRARIES}, run npm install ${CUDA_PACKAGE}@4.22.0`;
    return { works: false, problem: `the package ${CUDA_PACKAGE} is not installed`, remedy };
  }
  // At this level its log names any library that it lacks.
  const env = { ...CUDA_SETTINGS, ...process.env, TF_CPP_MIN_LOG_LEVEL: "1" };
  const result = await runProbe<boolean>(PROBE, entry, timeout, env);
  if ("failure" in result) {
    const remedy = `check ${LIBRARIES}, then run npm rebuild ${CUDA_PACKAGE}, on npm 12 after npm approve-scripts ${CUDA_PACKAGE} (${ALTERNATIVE})`;
    return { works: false, problem: `TensorFlow did not start: ${result.failure}`, remedy };
  }
  if (result.report) return { works: true, description: describeBinding(true) };
  if (allowsCpu()) {
    return { works: true, description: describeBinding(false), drawback: "TensorFlow found no GPU" };
  }
  const library = /Could not load dynamic library '([^']+)'/.exec(result.log)?.[1];
  return {
    works: false,
    problem: `TensorFlow found no GPU${library ? `, and could not load ${library}` : ""}`,
    remedy: `install NVIDIA's driver, ${LIBRARIES} (${ALTERNATIVE})`,
  };
}

export const cuda: Gpu = {
  name: "cuda",
  mayBePresent,
  probe,
  open: async () => (await import("./device.js")).createCudaDevice(),
};
