import { openDevice } from "../../../packages/runtime/dist/index.js";
import { countCalls } from "../count-calls.js";
import { firstStep, gradientError } from "../first-step.js";
import { trainingOptions } from "../workload.js";

/** At the default size, rounding the weights to 16 bits accounts for under a tenth of each. */
const MOST_ERROR = { loss: 1e-3, gradient: 1e-2 };

/** Holds a whole training step on the GPU to the same step on the CPU in 32 bits. */
export default async function compareStep(settings, report) {
  const options = trainingOptions(settings);
  await report({ underWay: "the step on webgpu" });
  await openDevice(options);
  const actual = await firstStep(options, countCalls());
  await report({ underWay: "the step on cpu", loss: actual.loss, step: actual.counts });
  const expected = await firstStep({ ...options, device: "cpu", frozenPrecision: 32 });
  const errors = {
    loss: Math.abs(actual.loss / expected.loss - 1),
    gradient: gradientError(actual, expected),
  };
  await report({ underWay: null, cpuLoss: expected.loss, errors });
  for (const [name, limit] of Object.entries(MOST_ERROR)) {
    if (!(errors[name] < limit))
      throw new Error(`the ${name} is off by ${errors[name]}, and may be by ${limit}`);
  }
}
