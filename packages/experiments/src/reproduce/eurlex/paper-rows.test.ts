import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld, documents, entitiesNamed } from "../../../../linking/test/world.js";
import { keepGlobalLinker, paperRows } from "./paper-rows.js";

const { path, wordVectors, open } = createWorld();

async function domain(name: string, names: string[]) {
  const [train, dev, test] = [0, 1, 2].map((seed) => documents(12, { seed, names }));
  return { name, train, dev, test, knowledgeBase: (await open(entitiesNamed(names))).options.knowledgeBase };
}

test("tunes another domain's linker both ways, and trains nothing twice", { timeout: 120_000 }, async () => {
  const [work, trained] = [path("runs"), [] as string[]];
  const onProgress = ({ kind, settings }) => kind === "start" && trained.push(settings.tune);
  const workspace = { data: "none", work, options: { wordVectors, device: "cpu", threads: 1, onProgress } };
  const [news, law] = [await domain("news", ["Nova", "Atlas"]), await domain("law", ["Lex", "Forum"])];
  const linkers = {
    source: await keepGlobalLinker(workspace, news, "news-single"),
    single: await keepGlobalLinker(workspace, law, "law-single"),
  };

  const rows = await paperRows(workspace, law, linkers);
  expect(rows.map(({ system, train, test }) => [system, train.f1 > 0.9, test.f1 > 0.9])).toEqual([
    ["prior", false, false],
    ["single", true, true],
    ["transfer-all", true, true],
    ["transfer-output", true, true],
  ]);
  const weights = (folder: string) => readFileSync(join(folder, "linker.safetensors"));
  expect(weights(join(work, "law-transfer-all", "linker"))).not.toEqual(weights(linkers.single));

  // As after an interruption between training and scoring.
  rmSync(join(work, "law-transfer-output", "run.json"));
  expect(await paperRows(workspace, law, linkers)).toEqual(rows);
  expect(trained).toEqual(["all", "all", "all", "output"]);
});
