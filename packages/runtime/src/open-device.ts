import { availableParallelism } from "node:os";
import { InputError } from "@nomen/core";
import { createCpuDevice } from "./cpu/device.js";
import type { Device } from "./device.js";

export interface DeviceOptions {
  /** `cpu`, or `auto` (the default) for the fastest that works. */
  device?: string;
  /** How many cores to use. The default is all that the process is allowed. */
  threads?: number;
}

const DEVICE_NAMES = ["auto", "cpu"];

// A device owns thread pools, so everything in the process that asks for the same one shares it.
const opened = new Map<number, Promise<Device>>();

export async function openDevice({ device = "auto", threads }: DeviceOptions = {}): Promise<Device> {
  if (!DEVICE_NAMES.includes(device)) {
    throw new InputError(
      "UNKNOWN_DEVICE",
      `unknown device "${device}"; choose from ${DEVICE_NAMES.join(", ")}`,
    );
  }
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1)) {
    throw new InputError("BAD_SETTING", `threads must be a whole number from 1, not ${threads}`);
  }
  const count = Math.min(threads ?? Infinity, availableParallelism());
  if (!opened.has(count)) opened.set(count, createCpuDevice(count));
  return opened.get(count)!;
}
