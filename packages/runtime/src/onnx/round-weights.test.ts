import { createRandom } from "@nomen/core";
import { expect, test } from "vitest";
import { roundRows } from "./round-weights.js";

test("a table's row uses the whole range, and a row of zeros stays so", () => {
  const { bytes, scales, sums } = roundRows(Float32Array.of(254, 200, -3.9, 0, 0, 0), 3, "table");
  expect([...bytes]).toEqual([127, 100, -2, 0, 0, 0]);
  expect([scales[0], ...sums]).toEqual([2, 450, 0]);
});

test("a factor is transposed, and no two neighbouring products of it overflow 16 bits", () => {
  const [rows, width, random] = [200, 16, createRandom(0)];
  const values = Float32Array.from({ length: rows * width }, () => random.normal());
  const { bytes, scales } = roundRows(values, width, "factor");
  values.forEach((value, index) => {
    const [row, i] = [Math.floor(index / width), index % width];
    const byte = bytes[i * rows + row];
    expect(Math.abs(value / scales[row] - byte)).toBeLessThan(0.501);
    expect(255 * Math.abs(byte + bytes[(i ^ 1) * rows + row])).toBeLessThan(2 ** 15);
  });
});
