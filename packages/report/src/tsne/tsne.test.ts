import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { openGpus } from "../../../runtime/test/gpus.js";
import { affinitiesOf } from "./affinities.js";
import { openGpu } from "./open-gpu.js";
import { compileGradient, squaredDistances } from "./pairwise-sums.js";
import { tsne } from "./tsne.js";

// Written by scripts/parity/tsne.py.
const peer = JSON.parse(
  readFileSync(new URL("../../test/fixtures/scikit-learn.json", import.meta.url), "utf8"),
);
const vectors = peer.vectors.map((vector) => Float32Array.from(vector));
const devices = ["cpu", ...(await openGpus(["webgpu"])).map(({ name }) => name)];

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

function divergence(affinities, points) {
  const pairs = points.flatMap(([x, y], i) =>
    points.flatMap(([u, v], j) =>
      i === j ? [] : { p: affinities[i][j], q: 1 / (1 + (x - u) ** 2 + (y - v) ** 2) },
    ),
  );
  const total = pairs.reduce((sum, { q }) => sum + q, 0);
  return pairs.reduce((sum, { p, q }) => sum + (p > 0 ? p * Math.log((p * total) / q) : 0), 0);
}

describe.each(devices)("on %s", async (device) => {
  const gpu = await openGpu(device);
  afterAll(() => gpu.close());
  const distances = await squaredDistances(gpu, vectors);
  const affinities = affinitiesOf(distances, peer.perplexity);

  test("the affinities and the gradient are scikit-learn's", async () => {
    expect([...affinities[0]]).toEqual(near(peer.firstAffinities, 6));
    const gradient = await compileGradient(gpu, affinities)(Float32Array.from(peer.layout), 1);
    expect([...gradient]).toEqual(near(peer.gradient, 6));
  });

  // Only the sums differ between devices, and a software GPU is slow over 750 steps.
  test.runIf(device === "cpu")("the layout is as good as scikit-learn's", async () => {
    const points = await tsne(gpu, distances, { seed: 0 });
    expect(divergence(affinities, points)).toBeLessThan(peer.divergences.at(-1));
  });

  test("a sum takes in all of a vector as wide as a large encoder's", async () => {
    const [zeros, ones] = [new Float32Array(1024), new Float32Array(1024).fill(1)];
    const rows = await squaredDistances(gpu, [zeros, ones]);
    expect(rows.map((row) => [...row])).toEqual([
      [0, 1024],
      [1024, 0],
    ]);
  });
});
