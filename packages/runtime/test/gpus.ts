import { test } from "vitest";
import { openDevice } from "../src/index.js";

const GPU_NAMES = ["webgpu", "cuda"];
const required = (process.env.NOMEN_TEST_DEVICES ?? "").split(",").filter(Boolean);

/** Those of the devices that work here. Each of the others shows as a skipped test, or fails if required. */
export async function openGpus(names = GPU_NAMES) {
  const unknown = required.find((name) => !GPU_NAMES.includes(name));
  if (unknown) throw new Error(`NOMEN_TEST_DEVICES names "${unknown}"; choose from ${GPU_NAMES.join(", ")}`);
  const devices = [];
  for (const name of names) {
    try {
      devices.push(await openDevice({ device: name }));
    } catch (error) {
      if (error.code !== "DEVICE_UNAVAILABLE" || required.includes(name)) throw error;
      test.skip(error.message);
    }
  }
  return devices;
}
