import type { Device } from "../../device.js";
import { attention, relativeAttention } from "./attention.js";
import { cpuContext } from "./context.js";
import { crossEntropy } from "./cross-entropy.js";
import { dense } from "./dense.js";
import { addNorm, dropout, gelu } from "./elementwise.js";
import { CpuParameter } from "./parameter.js";
import { timed } from "./profile.js";
import { findWeightLimit, fitsBytes, QuantisedParameter, withQuantised } from "./quantised-parameter.js";
import { embed, takeRows, watch } from "./rows.js";
import { adamW, movingAverage } from "./updates.js";

export async function createCpuDevice(threads: number): Promise<Device> {
  const context = cpuContext(threads);
  const { backend, tape, pool, allocator } = context;

  return {
    name: "cpu",
    description: `the CPU, with ${threads} ${threads === 1 ? "thread" : "threads"}`,
    parameter: (values, shape, { trainable }) =>
      new CpuParameter(values, shape, trainable ? allocator.allocate(values.length) : undefined),
    quantisation: findWeightLimit(context) === 127 ? "int8" : "int7",
    quantise: (weight, shape) =>
      fitsBytes(shape)
        ? withQuantised(context, weight, shape, (rounded) => ({
            ...rounded,
            values: rounded.values.slice(),
            scales: rounded.scales.slice(),
          }))
        : undefined,
    quantisedParameter: (weight, options) => new QuantisedParameter(context, weight, options?.backward),
    ...tape.methods,
    backward(computeLoss) {
      backend.pool = pool;
      return tape.backward(computeLoss);
    },
    adamW: adamW.bind(undefined, pool),
    movingAverage: (...args) => timed("movingAverage", false, () => movingAverage(...args)),
    dense: dense.bind(undefined, context),
    gelu: gelu.bind(undefined, context),
    dropout: dropout.bind(undefined, context),
    addNorm: addNorm.bind(undefined, context),
    attention: attention.bind(undefined, context),
    relativeAttention: relativeAttention.bind(undefined, context),
    embed: embed.bind(undefined, context),
    takeRows: takeRows.bind(undefined, context),
    crossEntropy: crossEntropy.bind(undefined, context),
    watch: watch.bind(undefined, context),
  };
}
