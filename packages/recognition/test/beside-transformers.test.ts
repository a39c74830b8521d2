import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { exportRecogniser } from "../src/index.js";
import { corpus } from "./corpus.js";
import { scratch } from "./scratch.js";
import { writeTinyEncoder } from "./tiny-encoder.js";
import { trainTiny } from "./training.js";

const path = scratch();
const [model, exported] = [path("model"), path("exported")];
await trainTiny(await writeTinyEncoder(path("tiny")), { recipe: "plain", out: model });
await exportRecogniser({ model, out: exported, precision: 32 });

const text = corpus(8, { seed: 1 })
  .map((document) => document.text)
  .join("\n\n");

/** Each opens a model, and gives a function from a text to its entities. */
const OPENERS = {
  Nomen: `async () => {
    const { loadRecogniser } = await import("./dist/index.js");
    const recogniser = await loadRecogniser(${JSON.stringify(model)}, { device: "cpu", threads: 1, precision: 32 });
    return (text) => recogniser.predict(text);
  }`,
  "transformers.js": `async () => {
    const { pipeline } = await import("@huggingface/transformers");
    const { findEntities } = await import("./dist/standalone/entities.mjs");
    const options = { local_files_only: true, session_options: { intraOpNumThreads: 1 } };
    const classifier = await pipeline("token-classification", ${JSON.stringify(exported)}, options);
    return (text) => findEntities(classifier, text);
  }`,
};

// A library stays loaded for as long as its process, so each order needs a process of its own.
test.each([
  ["Nomen", "transformers.js"],
  ["transformers.js", "Nomen"],
] as const)("%s and then %s work in one process, each on its own ONNX Runtime", async (first, second) => {
  const script = `
    const finders = [await (${OPENERS[first]})(), await (${OPENERS[second]})()];
    const found = [];
    for (const find of finders)
      found.push((await find(${JSON.stringify(text)})).map(({ start, end, type }) => [start, end, type]));
    const libraries = process.report.getReport().sharedObjects.filter((file) => /onnxruntime\\.(so|dll|.*dylib)/.test(file));
    console.log(JSON.stringify({ found, libraries }));`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
    cwd: new URL("..", import.meta.url),
    env: { ...process.env, ORT_DISABLE_TELEMETRY: "1" },
  });

  const { found, libraries } = JSON.parse(stdout);
  expect(found[0]).not.toEqual([]);
  expect(found[1]).toEqual(found[0]);
  // On macOS, transformers.js may take the library that is already loaded.
  if (process.platform !== "darwin") expect(libraries).toHaveLength(2);
});
