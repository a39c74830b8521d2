import { expect, test } from "vitest";
import { parseNumber } from "./parse-number.js";

const PLACE = { file: "a.csv", line: 2 };

test.each([
  ["1.200", 1.2],
  ["3,5", 3.5],
  ["0,125", 0.125],
  ["1\u00a0200", 1200],
  ["1,234,567.5", 1234567.5],
  ["1.234,5", 1234.5],
  ["1.234.567", 1234567],
  ["1,2E+3", 1200],
])("%s is %d", (text, number) => {
  expect(parseNumber(text, "popularity", PLACE)).toBe(number);
});

test.each(["n/a", "Infinity", "0x10", "1,2,3", "1.234.5"])("%s is no number", (text) => {
  expect(() => parseNumber(text, "popularity", PLACE)).toThrow(
    `a.csv:2: popularity has "${text}" where a number`,
  );
});
