import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { mergeAdapter } from "../../src/index.js";
import { parameterMaker, smallModel } from "../cases.js";
import { assertClose, take } from "./compare.js";

/** What every device must do, the portable one too. */
export const DEVICE_CHECKS = {
  async "a merged adapter gives what the adapter gave"(device) {
    const { make } = parameterMaker(device);
    const [x, weight, bias, down, up] = [make(3, 7), make(5, 7), make(5), make(2, 7), make(5, 2)];
    const adapter = { down, up, scale: 2 };
    const apply = (layer) => take(device.run(() => device.dense(device.watch(x), layer)));
    const [expected, merged] = [await apply({ weight, bias, adapter }), await weight.read()];
    await mergeAdapter(merged, adapter);
    weight.write(merged);
    assertClose(await apply({ weight, bias }), expected, 1e-5);
  },

  "what an operation defers is released when no backward pass can follow, even after a failure"(device) {
    const x = device.parameter(Float32Array.of(2), [1], { trainable: true });
    const events = [];
    const operation = () =>
      device.customOperation([device.watch(x)], (defer) => {
        defer(() => events.push("released"));
        return { value: tf.scalar(1), backward: () => events.push("backward") && [tf.ones([1])] };
      });
    device.run(operation).dispose();
    device.backward(operation).dispose();
    assert.throws(() => device.backward(() => operation().missing()), TypeError);
    assert.deepEqual(events, ["released", "backward", "released", "released"]);
  },

  async "AdamW takes PyTorch's steps, with clipping"(device) {
    const parameter = device.parameter(Float32Array.of(1, -2, 0.5), [3], { trainable: true });
    const groups = [{ parameters: [parameter], learningRate: 0.1, weightDecay: 0.5 }];
    for (const gradient of [
      [3, 4, 0],
      [0.1, -0.2, 0.3],
    ]) {
      device.backward(() => tf.sum(tf.mul(device.watch(parameter), gradient))).dispose();
      device.adamW(groups, { beta1: 0.9, beta2: 0.999, epsilon: 1e-8, clipNorm: 1 });
    }
    // From torch.optim.AdamW after clip_grad_norm_.
    assertClose(await parameter.read(), [0.7291673, -1.9469467, 0.3768363], 1e-6);
  },

  async "the moving average keeps its share of the old values"(device) {
    const length = 40_001;
    const ramp = Float32Array.from({ length }, (_, i) => i % 100);
    const average = device.parameter(new Float32Array(length).fill(10), [length], { trainable: false });
    device.movingAverage(average, device.parameter(ramp.slice(), [length], { trainable: true }), 0.75);
    assert.deepEqual(
      await average.read(),
      ramp.map((value) => 7.5 + value / 4),
    );
  },

  async "a watched tensor and a copy that was read keep their values through an update"(device) {
    const parameter = device.parameter(Float32Array.of(1, 2), [2], { trainable: true });
    const step = () => {
      device.backward(() => tf.sum(device.watch(parameter))).dispose();
      const groups = [{ parameters: [parameter], learningRate: 0.5, weightDecay: 0 }];
      device.adamW(groups, { beta1: 0.9, beta2: 0.999, epsilon: 1e-8, clipNorm: Infinity });
    };
    step();
    const [watched, copy] = [device.run(() => device.watch(parameter)), await parameter.read()];
    step();
    assertClose([...(await take(watched)), ...copy], [0.5, 1.5, 0.5, 1.5], 1e-4);
    assertClose([...(await parameter.read()), ...(await parameter.readGradient())], [0, 1, 0, 0], 1e-4);
    parameter.write(Float32Array.of(5, 6));
    step();
    assertClose(await parameter.read(), [4.5, 5.5], 1e-4);
    parameter.dispose();
  },

  "a row that does not exist is refused"(device) {
    const table = device.parameter(new Float32Array(8), [2, 4], { trainable: false });
    assert.throws(() => device.run(() => device.embed([{ table, ids: Int32Array.of(0, 2) }])), /no row 2/);
  },

  async "no gradient reaches a frozen parameter, or passes a constant"(device) {
    const frozen = device.parameter(Float32Array.of(2), [1], { trainable: false });
    const free = device.parameter(Float32Array.of(3), [1], { trainable: true });
    const product = () => tf.mul(device.watch(frozen), device.watch(free));
    const loss = device.backward(() => tf.sum(tf.mul(product(), device.constant(product))));
    assert.deepEqual(
      [...(await take(loss)), ...(await free.readGradient()), ...(await frozen.readGradient())],
      [36, 12, 0],
    );
  },

  async "steps leave no tensor behind, even one that fails"(device) {
    const { parameters, loss } = smallModel(device);
    const step = () => {
      device.backward(loss).dispose();
      const groups = [{ parameters, learningRate: 0.01, weightDecay: 0 }];
      device.adamW(groups, { beta1: 0.9, beta2: 0.99, epsilon: 1e-8, clipNorm: 1 });
    };
    step();
    const before = tf.engine().state.numTensors;
    for (let i = 0; i < 3; i++) step();
    const failing = () => {
      loss();
      throw new Error("no loss");
    };
    assert.throws(() => device.backward(failing), /no loss/);
    assert.deepEqual(tf.engine().state.numTensors, before);
  },

  async "a long run of operations, each with a number from the host, gives every result"(device) {
    const x = device.parameter(Float32Array.of(0, 1), [2], { trainable: false });
    const sum = device.run(() => {
      let y = device.watch(x);
      for (let i = 1; i <= 300; i++) {
        const last = y;
        y = tf.tidy(() => tf.add(last, i));
        last.dispose();
      }
      return y;
    });
    assert.deepEqual([...(await take(sum))], [45_150, 45_151]);
  },
};
