import { createRandom } from "@nomen/core";
import { expect, test } from "vitest";
import { sampleText } from "./sample-text.js";

const lines = Array.from(
  { length: 3000 },
  (_, i) => `This is line ${i} of a text that has many others like it.`,
);
const linesOf = (passages) => Buffer.concat(passages).toString().split("\n").slice(0, -1);

async function sample(texts, { capacity = 1000, seed = 0 } = {}) {
  const { training, heldOut } = await sampleText(texts, capacity, createRandom(seed));
  return { training: linesOf(training), heldOut: linesOf(heldOut), kept: training.length };
}

test("each line is trained on or held out, never both, and about a tenth are held out", async () => {
  const { training, heldOut } = await sample(lines);
  expect([...training, ...heldOut].sort()).toEqual(lines.toSorted());
  expect(heldOut.length / lines.length).toBeCloseTo(0.1, 1);
});

test("a small sample comes from the whole text, and the same lines are held out", async () => {
  const small = await sample(lines, { capacity: 20, seed: 1 });
  expect(small.kept).toBe(20);
  const late = small.training.filter((line) => lines.indexOf(line) >= 1500);
  expect(Math.abs(late.length / small.training.length - 0.5)).toBeLessThan(0.3);
  expect(small.heldOut).toEqual((await sample(lines)).heldOut);
});

test("one document with a BOM, CRLF and empty lines gives what its lines give", async () => {
  expect(await sample([`\uFEFF${lines.join(" \r\n\r\n")}`])).toEqual(await sample(lines));
});

test.each([
  ["a sentence", lines.join(" "), /^This .* it\.$/],
  ["a word", "several words ".repeat(2000), /^(several|words) .* (several|words)$/],
  ["a character", "😀".repeat(5000), /^😀+$/u],
])("a very long line is cut after %s, and nothing is lost", async (_, text, shape) => {
  const { training, heldOut } = await sample([text]);
  const parts = [...training, ...heldOut];
  expect(parts.filter((part) => !shape.test(part))).toEqual([]);
  expect(parts.join("").replaceAll(" ", "").length).toBe(text.replaceAll(" ", "").length);
});
