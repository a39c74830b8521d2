import "@tensorflow/tfjs-backend-cpu";
import { createRandom } from "@nomen/core";
import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { specification } from "../../test/contract/compare.js";
import { operationChecks } from "../../test/contract/operation-checks.js";
import { openDevice, relativeAttention } from "../index.js";

/** The shape of each product that one head takes on the portable device. */
async function productsFor(lengths) {
  const qkv = tf.zeros([lengths.reduce((a, b) => a + b), 3]);
  const offsets = tf.zeros([2 * Math.max(...lengths) + 1, 3]);
  const { kernels } = await tf.profile(() =>
    specification.run(() => relativeAttention(specification, qkv, offsets, lengths, 1)),
  );
  return kernels.filter(({ name }) => name === "BatchMatMul").map(({ outputShapes }) => outputShapes[0]);
}

test("short sentences are not all padded to a long one's length", async () => {
  const shapes = await productsFor([300, ...Array(100).fill(5)]);
  expect(Math.max(...shapes.map(tf.util.sizeFromShape))).toBeLessThanOrEqual(2 * 512 ** 2);
});

test("no product has more sentences than WebGPU can launch with 63 heads", async () => {
  const shapes = await productsFor(Array(1100).fill(2));
  expect(63 * Math.max(...shapes.map(([count]) => count))).toBeLessThanOrEqual(65_535);
});

// The CPU's kernel pads nothing. For the portable device these are two runs, of different lengths.
function manySentences(device, make) {
  const lengths = [...Array(1024).fill(1), 3, 4];
  const [qkv, offsets] = [make(1031, 12), make(9, 12)];
  const dropout = () => ({ rate: 0.3, random: createRandom(1) });
  return () => relativeAttention(device, device.watch(qkv), device.watch(offsets), lengths, 1, dropout());
}

const cpu = await openDevice({ device: "cpu", threads: 1 });
test.each(operationChecks(cpu, {}, { "several runs": manySentences }))("%s", (_, check) => check());
