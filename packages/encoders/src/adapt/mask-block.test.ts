import { createRandom } from "@nomen/core";
import { expect, test } from "vitest";
import { joinIsolated, maskBlock } from "./mask-block.js";

const VOCABULARY = { startId: 0, endId: 1, maskId: 2, size: 100_000 };
const block = Int32Array.from({ length: 100 }, (_, i) => 10 + i);

test.each([
  [[4], [4]],
  [
    [2, 9],
    [8, 9],
  ],
  [
    [2, 3, 9, 10],
    [2, 3, 9, 10],
  ],
  [
    [1, 5, 8, 20, 21],
    [4, 5, 19, 20, 21],
  ],
])("the places %j become %j", (places, joined) => {
  expect(joinIsolated(places)).toEqual(joined);
});

test("a fifth of the pieces are chosen, in spans: 80% masked, 10% randomised and 10% kept", () => {
  const random = createRandom(1);
  const original = [0, ...block, 1];
  const counts = { masked: 0, randomised: 0, kept: 0 };
  for (let round = 0; round < 200; round++) {
    const { ids, places, labels } = maskBlock(block, VOCABULARY, random);
    const chosen = new Set(places);
    expect(chosen.size).toBe(20);
    expect(chosen.has(0) || chosen.has(101)).toBe(false);
    expect(labels).toEqual(places.map((place) => original[place]));
    expect(ids.map((id, place) => (chosen.has(place) ? original[place] : id))).toEqual(original);
    // The last has no following choice to join.
    expect(places.slice(0, -1).filter((place) => !chosen.has(place - 1) && !chosen.has(place + 1))).toEqual(
      [],
    );
    for (const place of places) {
      counts[ids[place] === 2 ? "masked" : ids[place] === original[place] ? "kept" : "randomised"]++;
    }
  }
  expect(Math.abs(counts.masked - 3200)).toBeLessThan(80);
  expect(Math.abs(counts.randomised - 400)).toBeLessThan(60);
  expect(Math.abs(counts.kept - 400)).toBeLessThan(60);
});

test("a block of one piece still has something to predict", () => {
  expect(maskBlock(Int32Array.of(7), VOCABULARY, createRandom(0))).toMatchObject({
    places: [1],
    labels: [7],
  });
});
