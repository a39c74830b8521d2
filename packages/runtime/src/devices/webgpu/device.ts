import { NomenError } from "@nomen/core";
import * as tf from "@tensorflow/tfjs-core";
import type { Device } from "../../device.js";
import { withoutQuantisation } from "../../quantisation.js";
import { NoiseStore } from "../noise.js";
import { Tape } from "../tape.js";
import { describeAdapter, factsOf } from "./adapter.js";
import { addNorm } from "./add-norm.js";
import { attention } from "./attention.js";
import { GpuBackend, registerBackend } from "./backend.js";
import type { GpuContext } from "./context.js";
import { crossEntropy } from "./cross-entropy.js";
import { requestDevice, withNavigator } from "./dawn.js";
import { dense } from "./dense.js";
import { dropout, gelu, watch } from "./elementwise.js";
import { halfParameter } from "./half-parameter.js";
import { GpuParameter } from "./parameter.js";
import { embed, takeRows } from "./rows.js";
import { adamW, movingAverage } from "./updates.js";

export async function createWebGpuDevice(onFailure: () => void): Promise<Device> {
  const { adapter, device: gpu } = await requestDevice();
  const backend = withNavigator(() => new GpuBackend(gpu, adapter.info, onFailure));
  const tape = new Tape(registerBackend(backend));
  const noise = new NoiseStore<tf.TensorInfo>(
    (values) => backend.lasting([values.length], values),
    ({ dataId }) => backend.disposeData(dataId),
  );
  const context: GpuContext = { backend, tape, noise };

  const device: Device = {
    name: "webgpu",
    description: describeAdapter(factsOf(adapter)),
    parameter: (values, shape, { trainable }) => new GpuParameter(backend, values, shape, trainable),
    ...withoutQuantisation((values, shape) => new GpuParameter(backend, values, shape, false)),
    halfParameter: halfParameter.bind(undefined, backend),
    ...tape.methods,
    adamW: (groups, settings) => tape.run(() => adamW(backend, groups, settings)),
    movingAverage: movingAverage.bind(undefined, backend),
    dense: dense.bind(undefined, context),
    gelu: gelu.bind(undefined, context),
    dropout: dropout.bind(undefined, context),
    addNorm: addNorm.bind(undefined, context),
    attention: attention.bind(undefined, context),
    embed: embed.bind(undefined, context),
    crossEntropy: crossEntropy.bind(undefined, context),
    takeRows: takeRows.bind(undefined, context),
    watch: watch.bind(undefined, context),
  };
  await checkComputes(device);
  return device;
}

/** A driver that cannot run our kernels is better found now, while `auto` can still take the CPU. */
async function checkComputes(device: Device): Promise<void> {
  const weight = device.halfParameter!(Float32Array.of(2, 3), [1, 2]);
  const bias = device.parameter(Float32Array.of(1), [1], { trainable: false });
  const result = device.run(() => device.dense(tf.tensor2d([[4, 5]]), { weight, bias }));
  const [found] = await result.data().finally(() => {
    for (const part of [weight, bias, result]) part.dispose();
  });
  if (found === 24) return;
  throw new NomenError("DEVICE_FAILED", "WebGPU gave a wrong result; update the driver, or use --device cpu");
}
