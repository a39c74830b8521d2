import { expect, test } from "vitest";
import { compileGraph } from "./onnx-graph.js";

test("the private binding runs at once, on views, and writes into the arrays that it is given", async () => {
  const multiply = await compileGraph(["a", "b"], ({ op }, a, b) => [op("Mul", [a, b])], 1);
  const memory = Float32Array.of(9, 1, 2, 3, 4, 9, 0, 0, 9);
  const view = (start) => ({ data: memory.subarray(start, start + 2), shape: [2] });
  multiply([view(1), view(3)], [view(6)]);
  expect([...memory]).toEqual([9, 1, 2, 3, 4, 9, 3, 8, 9]);
});
