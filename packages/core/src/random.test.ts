import { expect, test } from "vitest";
import { createRandom } from "./random.js";

const draw = (count, next) => Array.from({ length: count }, next);
const words = (random) => draw(4, () => random.next() * 2 ** 32);

function expectEven(values, kinds) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  expect(counts.size).toBe(kinds);
  for (const count of counts.values()) expect((count * kinds) / values.length).toBeCloseTo(1, 1);
}

// Computed apart, with Python's integers. Changing them changes every model trained from a given seed.
test("a seed gives fixed values", () => {
  expect(words(createRandom(1))).toEqual([1437514603, 2752549740, 3607064732, 3230571444]);
  expect(words(createRandom(1).fork("keys"))).toEqual([674069680, 3963593573, 2825800116, 3489221083]);
});

test("a fork depends on its seed and name alone, and leaves its parent as it was", () => {
  const parent = createRandom(1);
  const early = words(parent.fork("a"));
  expect(words(parent)).toEqual(words(createRandom(1)));
  expect(words(parent.fork("a"))).toEqual(early);
  expect(words(parent.fork("b"))).not.toEqual(early);
  expect(words(createRandom(2).fork("a"))).not.toEqual(early);
});

test("below, pick and shuffled are even", () => {
  const random = createRandom(1);
  const items = Object.freeze(["a", "b", "c"]);
  const numbers = draw(30_000, () => random.below(5));
  expect(new Set(numbers)).toEqual(new Set([0, 1, 2, 3, 4]));
  expectEven(numbers, 5);
  expectEven(
    draw(30_000, () => random.pick(items)),
    3,
  );
  expectEven(
    draw(30_000, () => random.shuffled(items).join()),
    6,
  );
});

test("normal has the first four moments of the standard normal", () => {
  const values = draw(100_000, createRandom(1).normal);
  const moment = (power) => values.reduce((sum, value) => sum + value ** power, 0) / values.length;
  for (const [i, expected] of [0, 1, 0, 3].entries())
    expect(Math.abs(moment(i + 1) - expected)).toBeLessThan(0.025 * (i + 1));
});

test("nothing can be picked from an empty list", () => {
  expect(() => createRandom(1).pick([])).toThrow(RangeError);
});
