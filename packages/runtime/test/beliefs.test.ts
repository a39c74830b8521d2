import { createRandom } from "@nomen/core";
import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { openDevice } from "../src/index.js";
import { createPortableDevice } from "../src/internal.js";
import { openGpus } from "./gpus.js";

tf.env().set("PROD", true);
await tf.setBackend("cpu");
const devices = [
  createPortableDevice("portable", "cpu"),
  await openDevice({ device: "cpu" }),
  ...(await openGpus()),
];

function softmax(scores) {
  const sum = scores.reduce((total, score) => total + Math.exp(score), 0);
  return scores.map((score) => Math.exp(score) / sum);
}

test.for(devices)("on $name, beliefs for two mentions are those of an exhaustive search", async (device) => {
  const random = createRandom(3);
  for (const lengths of [
    [3, 5],
    [7, 7],
    [1, 4],
    [6, 2],
  ]) {
    const all = Array.from({ length: lengths[0] + lengths[1] }, (_, index) => index);
    const lists = [all.slice(0, lengths[0]), all.slice(lengths[0])];
    const unary = all.map(() => random.normal());
    const drawn = all.map(() => all.map(() => random.normal()));
    const pairs = all.map((a) => all.map((b) => drawn[a][b] + drawn[b][a]));
    const expected = lists.flatMap((own, mention) =>
      softmax(own.map((a) => Math.max(...lists[1 - mention].map((b) => unary[a] + unary[b] + pairs[a][b])))),
    );

    // Damping leaves 2⁻ʳᵒᵘⁿᵈˢ of the first, uniform message.
    const beliefs = device.run(() => {
      const scores = tf.tensor2d(unary, [all.length, 1]);
      return device.propagateBeliefs(scores, tf.tensor2d(pairs), { rows: Int32Array.from(all), lengths }, 30);
    });
    const found = Array.from(await beliefs.data(), Math.exp);
    beliefs.dispose();
    expect(found).toEqual(expected.map((share) => expect.closeTo(share, 4)));
  }
});
