import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildKnowledgeBase } from "@nomen/knowledge";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../../encoders/test/helpers.js";
import { loadPipeline, type Pipeline } from "./load-pipeline.js";
import type { PipelineOptions } from "./options.js";

const TEXT = "INC-17: the globex router drops Jaguar and Initech Mail.";

async function writeFiles(): Promise<{ kb: string; rules: string }> {
  const folder = temporaryFolder();
  const [kb, rules] = [join(folder, "list.kb"), join(folder, "rules.jsonl")];
  await buildKnowledgeBase(kb, [
    { id: "P1", title: "Globex Router", type: "product" },
    { id: "C1", title: "Initech", type: "firm" },
    { id: "A1", title: "Jaguar", type: "animal", popularity: 1 },
    { id: "C2", title: "Jaguar", type: "firm", popularity: 100 },
  ]);
  writeFileSync(
    rules,
    '{"label": "ticket", "regex": "INC-[0-9]+"}\n{"label": "app", "pattern": "Initech Mail"}',
  );
  return { kb, rules };
}

async function open(options: PipelineOptions): Promise<Pipeline> {
  const pipeline = await loadPipeline({ worker: false, foundBy: true, ...options });
  onTestFinished(() => pipeline.dispose());
  return pipeline;
}

const find = async (pipeline: Pipeline, text = TEXT): Promise<string[]> =>
  (await pipeline.annotate(text)).entities.map(({ text, type, foundBy }) => `${text}/${type}/${foundBy}`);

test("rules and a list find entities with no model, in a worker thread too", async () => {
  const pipeline = await open({ ...(await writeFiles()), worker: true });
  expect(pipeline.components).toEqual(["rules", "aliases", "groups", "linker"]);
  expect(pipeline.types).toEqual(["animal", "app", "firm", "product", "ticket"]);
  expect(await find(pipeline)).toEqual([
    "INC-17/ticket/rules",
    "globex router/product/aliases",
    "Jaguar/firm/aliases",
    "Initech Mail/app/rules",
  ]);
  const { entities } = await pipeline.annotate(TEXT);
  expect(entities.slice(0, 3).map(({ link }) => link?.id)).toEqual([null, "P1", "C2"]);
});

test("a name of one entry is linked to it, with the acronym that the text gives it", async () => {
  const { kb } = await writeFiles();
  const text = "The Globex Router (GR) failed at initech, so we reset the GR.";
  const links = async (options = {}) =>
    (await (await open({ kb, ...options })).annotate(text)).entities.map(({ link, group }) => [link, group]);
  const router = [{ id: "P1", title: "Globex Router" }, 0];
  expect(await links()).toEqual([router, router, [{ id: "C1", title: "Initech" }, 1], router]);
  expect((await links({ threshold: 0.1 }))[0]![0]).toMatchObject({
    id: "P1",
    confidence: expect.any(Number),
  });
});

test("the list's names can be left out, or held to their case", async () => {
  const files = await writeFiles();
  expect(await find(await open({ ...files, aliases: false }))).toHaveLength(2);
  expect(await find(await open({ ...files, anyCase: false }))).not.toContain("globex router/product/aliases");
});

test("the names follow their file", async () => {
  const { kb } = await writeFiles();
  const pipeline = await open({ kb });
  await buildKnowledgeBase(kb, [{ id: "Hooli", type: "firm" }]);
  expect(await find(pipeline, "initech and hooli")).toEqual(["hooli/firm/aliases"]);
});

test("a component of one's own may be called rules, where there are no others", async () => {
  const { kb, rules } = await writeFiles();
  const components = [{ name: "rules", annotate: (document) => document }];
  expect((await open({ kb, components })).components.at(-1)).toBe("rules");
  await expect(open({ rules, components })).rejects.toThrow("is taken");
});

test.each([
  [{ kb: "list.kb", aliases: false }, "say what finds the entities"],
  [{ kb: "wikidata" }, "needs a list of all names"],
  [{ rules: "rules.jsonl", precision: 32 }, "precision is for a model"],
  [{ model: "model", kb: "list.kb", anyCase: true }, "anyCase goes with aliases"],
] as const)("%j is refused", async (options, message) => {
  await expect(open(options)).rejects.toThrow(message);
});

test("without a knowledge base, SQLite is not loaded", async () => {
  const { rules } = await writeFiles();
  const program = `
    const { loadPipeline } = await import(${JSON.stringify(new URL("../dist/index.js", import.meta.url))});
    const isLoaded = () => process.report.getReport().sharedObjects.some((name) => name.includes("libsql"));
    const rules = process.argv[1];
    await loadPipeline({ rules, groups: true, citations: true, worker: false });
    const before = isLoaded();
    await loadPipeline({ kb: rules.replace("rules.jsonl", "list.kb"), worker: false });
    console.log(before, isLoaded());`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program, rules], {
    encoding: "utf8",
  });
  expect(output).toBe("false true\n");
});
