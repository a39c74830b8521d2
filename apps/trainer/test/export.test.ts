import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { openExport } from "../../../packages/recognition/test/transformers.js";
import { createWorkplace } from "./command.js";

const { at, run } = await createWorkplace();

test("it writes both graphs, or the one asked for, and transformers.js finds the entities", async () => {
  const both = await run("export --model model --out exported");
  expect(both).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/model\.onnx.*model_quantized\.onnx/s),
  });

  const { out, files } = JSON.parse(
    (await run("export --model model --out exported --precision 8 --json")).stdout,
  );
  expect([out, files.at(-1).path]).toEqual(["exported", "onnx/model_quantized.onnx"]);
  expect(readdirSync(at("exported/onnx"))).toEqual(["model_quantized.onnx"]);
  const { findEntities } = await import(at("exported/entities.mjs"));
  expect(await findEntities(await openExport(at("exported")), "we saw the nile")).toEqual([
    { start: 11, end: 15, text: "nile", type: "river", confidence: expect.any(Number) },
  ]);
});

test.each([
  ["--model encoder --out new", /^error: encoder: is not a token classifier.*\n$/],
  ["--model model --out new --precision 16", /It must be 8 or 32/],
])("export %s ends with 2 and the cause", async (args, cause) => {
  expect(await run(`export ${args}`)).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(cause) });
  expect(existsSync(at("new"))).toBe(false);
});
