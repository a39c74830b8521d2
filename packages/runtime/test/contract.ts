import { describe, test } from "vitest";
import { openDevice } from "../src/index.js";
import { specification } from "./contract/compare.js";
import { operationChecks } from "./contract/operation-checks.js";
import { openGpus } from "./gpus.js";

export const gpus = await openGpus();
export const devices = [specification, await openDevice({ device: "cpu" }), ...gpus];

/** Makes a test of each check that `checksOf` lists for each device. */
export function testDevices(checksOf) {
  describe.each(devices)("$name", (device) => {
    test.each(checksOf(device))("%s", (_, check) => check());
  });
}

export function testOperations(cases, largerCases) {
  testDevices((device) => operationChecks(device, cases, largerCases));
}
