import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { keepOnnxOffline } from "@nomen/io";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../../io/test/helpers.js";
import { onnx } from "./proto.js";
import { writeOnnx } from "./write-onnx.js";

keepOnnxOffline();
const { InferenceSession, Tensor } = await import("onnxruntime-node");

/** x · [2, 3] + [10, 20], from 16 bytes of weights. */
function line({ op, input, output, weight }) {
  const end = (name) => ({ name, type: "float32", shape: ["rows", 2] });
  const pair = (...values) =>
    weight({ type: "float32", shape: [2], read: async () => Float32Array.from(values) });
  output(op("Add", [op("Mul", [input(end("x")), pair(2, 3)]), pair(10, 20)]), end("y"));
}

test.each([
  [16, ["model.onnx"]],
  [15, ["model.onnx", "model.onnx_data"]],
])("with room for %i bytes of weights it writes %j", async (inlineBytes, names) => {
  const folder = temporaryFolder();
  const file = join(folder, "model.onnx");
  const { hasDataFile } = await writeOnnx(file, line, { inlineBytes });
  expect([readdirSync(folder), hasDataFile]).toEqual([names, names.length > 1]);
  expect(onnx.ModelProto.decode(readFileSync(file)).graph.initializer).toHaveLength(2);

  const session = await InferenceSession.create(file, { intraOpNumThreads: 1 });
  const { y } = await session.run({ x: new Tensor(Float32Array.of(1, 1, 2, 2), [2, 2]) });
  await session.release();
  expect([...y.data]).toEqual([12, 23, 14, 26]);
});
