import fc from "fast-check";
import { expect, test } from "vitest";
import { packHalves, unpackHalves } from "./halves.js";

function round(values) {
  const { words, scale } = packHalves(Float32Array.from(values));
  return [...unpackHalves(words, scale, values.length)];
}

test("the words are IEEE halves, the first in the low bits", () => {
  const { words, scale } = packHalves(Float32Array.of(2 ** 14, -2, 1 / 3));
  expect([scale, ...new Uint32Array(words.buffer)]).toEqual([1, 0xc000_7400, 0x3555]);
});

test("a tie goes to the even half, and what would be subnormal to zero", () => {
  expect(round([2049, 2051, 4095, 2 ** -17, 2 ** -18])).toEqual([2048, 2052, 4096, 2 ** -17, 0]);
  expect(round([0, 0, 0])).toEqual([0, 0, 0]);
});

test("values of any size keep 11 bits, unless they are tiny beside the largest", () => {
  const floats = fc.array(fc.float({ noNaN: true, min: -(2 ** 127), max: 2 ** 127 }), { maxLength: 9 });
  const property = fc.property(floats, (values) => {
    const floor = Math.max(2 ** -126, ...values.map((value) => Math.abs(value) * 2 ** -28));
    for (const [i, rounded] of round(values).entries())
      expect(Math.abs(rounded - values[i])).toBeLessThanOrEqual(
        Math.max(floor, Math.abs(values[i]) * 2 ** -11),
      );
  });
  fc.assert(property, { seed: 1 });
});

test.each([Number.NaN, -Infinity])("a matrix that holds %s is not packed", (value) => {
  expect(packHalves(Float32Array.of(1, value))).toBeUndefined();
});
