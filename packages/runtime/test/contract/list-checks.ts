import { CASES, LARGER_CASES } from "../cases.js";
import { specification } from "./compare.js";
import { DEVICE_CHECKS } from "./device-checks.js";
import { operationChecks } from "./operation-checks.js";
import { TRAINING_CHECKS } from "./training-checks.js";
import { WEBGPU_CHECKS } from "./webgpu-checks.js";

/**
 * The contract suite for one device, as pairs of a name and a function that throws on failure. It needs no test
 * runner, so the portable check runs it too.
 */
export function listChecks(device) {
  const checks = {
    ...DEVICE_CHECKS,
    ...(device !== specification && TRAINING_CHECKS),
    ...(device.name === "webgpu" && WEBGPU_CHECKS),
  };
  return [
    ...operationChecks(device, CASES, LARGER_CASES),
    ...Object.entries(checks).map(([name, check]) => [name, () => check(device)]),
  ];
}
