import { findPackage, runProbe } from "../run-probe.js";

export interface Card {
  name: string;
  /** Its compute capability. */
  major: number;
  minor: number;
}

/** TensorFlow 2.9 holds machine code up to compute capability 8, which is that of Ampere and Ada. */
const NEWEST_MAJOR = 8;

const DRIVER = process.platform === "win32" ? "nvcuda.dll" : "libcuda.so.1";

// The driver's own first device is the one that TensorFlow takes, whatever CUDA_VISIBLE_DEVICES says.
// Attributes 75 and 76 are the two parts of the compute capability.
const PROBE = `
  const driver = require(entry).load(${JSON.stringify(DRIVER)});
  const call = (name, types, ...values) => {
    if (driver.func(name, "int", types)(...values) !== 0) throw new Error(name + " failed");
  };
  const [found, name] = [new Int32Array(1), Buffer.alloc(256)];
  call("cuInit", ["uint"], 0);
  call("cuDeviceGet", ["void *", "int"], found, 0);
  const [device] = found;
  call("cuDeviceGetName", ["void *", "int", "int"], name, name.length, device);
  const [major, minor] = [75, 76].map((attribute) => {
    call("cuDeviceGetAttribute", ["void *", "int", "int"], found, attribute, device);
    return found[0];
  });
  return { name: name.toString().split("\\0")[0], major, minor };`;

/** Asks NVIDIA's driver, which needs neither CUDA's libraries nor TensorFlow. Undefined if it has no card. */
export async function findCard(timeout: number): Promise<Card | undefined> {
  const result = await runProbe<Card>(PROBE, findPackage("koffi")!, timeout);
  return "report" in result ? result.report : undefined;
}

/** Why TensorFlow is not to be started on this card, if it is not. */
export function objectionTo({ name, major, minor }: Card): string | undefined {
  if (major <= NEWEST_MAJOR) return undefined;
  return `the ${name} (compute capability ${major}.${minor}) is too new for TensorFlow 2.9, which would compile for half an hour or fail`;
}
