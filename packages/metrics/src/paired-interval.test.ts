import { expect, test } from "vitest";
import { type PairedCounts, pairedInterval } from "./paired-interval.js";

const times = (count: number, counts: PairedCounts): PairedCounts[] => Array(count).fill(counts);
const mixed = (items: number, scale = 1): PairedCounts[] => [
  ...times(60 / scale, { items, first: items, second: 0 }),
  ...times(40 / scale, { items, first: 0, second: items }),
];

test("agrees with the normal approximation", () => {
  const { difference, low, high } = pairedInterval(mixed(1));
  const margin = 1.96 * Math.sqrt((1 - 0.2 ** 2) / 100);
  expect(difference).toBeCloseTo(0.2);
  expect(Math.abs(low - (0.2 - margin))).toBeLessThan(0.02);
  expect(Math.abs(high - (0.2 + margin))).toBeLessThan(0.02);
});

test("is paired: documents that both systems find hard add no width", () => {
  const documents = [0, 3, 9].map((second) => ({ items: 10, first: second + 1, second }));
  expect(pairedInterval(documents)).toEqual({ difference: 0.1, low: 0.1, high: 0.1 });
});

test("the same items in fewer documents give a wider interval", () => {
  const [apart, together] = [pairedInterval(mixed(1)), pairedInterval(mixed(10, 10))];
  expect(together.difference).toBe(apart.difference);
  expect(together.high - together.low).toBeGreaterThan(2 * (apart.high - apart.low));
});

test("weighs items, not documents, and leaves empty documents out", () => {
  const documents = [
    { items: 9, first: 9, second: 0 },
    { items: 1, first: 0, second: 1 },
    { items: 0, first: 0, second: 0 },
  ];
  expect(pairedInterval(documents)).toEqual({ difference: 0.8, low: -1, high: 1 });
  expect(() => pairedInterval(documents.slice(2))).toThrow("at least one scored item");
});

test("the seed decides the draws", () => {
  const documents = Array.from({ length: 20 }, (_, i) => ({ items: i + 5, first: i, second: i % 7 }));
  expect(pairedInterval(documents, 1)).toEqual(pairedInterval(documents, 1));
  expect(pairedInterval(documents, 1)).not.toEqual(pairedInterval(documents, 2));
});
