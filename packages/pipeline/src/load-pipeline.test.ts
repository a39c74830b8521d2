import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { InputError, NomenError } from "@nomen/core";
import { buildKnowledgeBase } from "@nomen/knowledge";
import { afterAll, expect, test } from "vitest";
import { scratch } from "../../recognition/test/scratch.js";
import { writeTinyEncoder } from "../../recognition/test/tiny-encoder.js";
import { trainTiny } from "../../recognition/test/training.js";
import { type AnnotatedDocument, loadPipeline, type PipelineOptions } from "./index.js";

// The worker runs from dist, so these tests need a build first.
const at = scratch();
const [model, kb] = [at("model"), at("things.kb")];
await trainTiny(await writeTinyEncoder(at("encoder")), { recipe: "plain", out: model });
await buildKnowledgeBase(kb, [
  { id: "river/nile", title: "Nile", popularity: 1000 },
  { id: "band/nile", title: "Nile", popularity: 1 },
  { id: "metal/tin", title: "Tin" },
]);
const pipeline = await loadPipeline({ model, kb, top: 1, threads: 1 });
afterAll(() => pipeline.dispose());

const idsIn = ({ entities }: AnnotatedDocument) => entities.map(({ link }) => link?.id);

async function* thenSilence(text: string): AsyncGenerator<string> {
  yield text;
  await new Promise(() => {});
}

test("a text gives typed, linked entities, and null where there is no entry", async () => {
  const [nile, zinc] = await Promise.all(
    ["we saw the nile", "the zinc"].map((text) => pipeline.annotate(text)),
  );
  expect(nile!.entities).toMatchObject([
    { start: 11, end: 15, type: "river", link: { id: "river/nile", candidates: [{ title: "Nile" }] } },
  ]);
  expect(idsIn(zinc!)).toEqual([null]);
  expect(pipeline.types).toContain("river");
});

test("it links the mentions that it is given, and keeps their fields", async () => {
  const text = "the nile and the tin";
  const mention = { start: 4, end: 8, text: "nile", type: "", link: { id: "old" }, notCopyable: () => {} };
  const own = { ...mention, candidates: [{ id: "band/nile", prior: 1 }] };
  const link = (id: string) => expect.objectContaining({ id, candidates: [expect.anything()] });
  expect(await pipeline.link({ text, entities: [mention, own] })).toEqual({
    text,
    entities: [
      { ...mention, link: link("river/nile") },
      { ...own, link: link("band/nile") },
    ],
  });
  const misplaced = pipeline.link({ text, entities: [{ ...mention, start: 0 }] });
  await expect(misplaced).rejects.toMatchObject({ name: "InputError", code: "BAD_SPAN" });
});

test("a stream keeps its order and its fields, and what came before its failure", async () => {
  const failure = new Error("the source broke");
  const first = { id: "a", text: "the tin", notCopyable: () => {} };
  function* source() {
    yield* [first, "", "the nile"];
    throw failure;
  }
  const results: AnnotatedDocument[] = [];
  const read = async (): Promise<void> => {
    for await (const document of pipeline.annotateAll(source())) results.push(document);
  };
  await expect(read()).rejects.toBe(failure);
  expect(results.map(idsIn)).toEqual([["metal/tin"], [], ["river/nile"]]);
  expect(results[0]).toMatchObject(first);
});

test("an endless source is read only a little ahead, and closed when its reader leaves", async () => {
  let count = 0;
  const closed = new Promise<void>((resolve) => {
    function* source() {
      try {
        for (; ; count++) yield "the tin";
      } finally {
        resolve();
      }
    }
    void (async () => {
      for await (const _ of pipeline.annotateAll(source())) break;
    })();
  });
  await closed;
  expect(count).toBeLessThan(1000);
});

test("a silent source is answered, and its call can be aborted without harm to the next", async () => {
  const abortion = new AbortController();
  const results = pipeline.annotateAll(thenSilence("the tin"), abortion)[Symbol.asyncIterator]();
  expect(idsIn((await results.next()).value)).toEqual(["metal/tin"]);
  const waiting = results.next();
  abortion.abort("enough");
  await expect(waiting).rejects.toBe("enough");
  await expect(pipeline.annotate("the tin", abortion)).rejects.toBe("enough");
  expect(idsIn(await pipeline.annotate("the tin"))).toEqual(["metal/tin"]);
});

test("without a knowledge base it only recognises, and disposal fails calls under way and later ones", async () => {
  const plain = await loadPipeline({ model, threads: 1 });
  await expect(plain.link({ text: "" })).rejects.toMatchObject({ code: "NO_KNOWLEDGE_BASE" });
  const results = plain.annotateAll(thenSilence("the tin"))[Symbol.asyncIterator]();
  expect(idsIn((await results.next()).value)).toEqual([undefined]);
  const waiting = results.next().catch((error) => error);
  await Promise.all([plain.dispose(), plain.dispose()]);
  expect(await waiting).toBeInstanceOf(NomenError);
  await expect(plain.annotate("the tin")).rejects.toMatchObject({ code: "DISPOSED" });
});

test("citations keep the ids that their numbers give", async () => {
  const legal = await loadPipeline({ model, kb, citations: true, threads: 1 });
  const document = await legal.annotate("we saw the nile . Directive 2000/60/EC");
  await legal.dispose();
  expect(idsIn(document)).toEqual(expect.arrayContaining(["river/nile", "32000L0060"]));
});

test("an error in the worker keeps its class, code and place", async () => {
  const file = at("list.txt");
  writeFileSync(file, "no database, but long enough to be mistaken for one\n".repeat(20));
  const error = await loadPipeline({ model, kb: file }).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error).toMatchObject({ name: "InputError", code: "NOT_A_KNOWLEDGE_BASE", file });
  expect(error.message.split(file)).toHaveLength(2);
});

test("loading can be aborted", async () => {
  const abortion = new AbortController();
  const loading = loadPipeline({ model, kb, signal: abortion.signal });
  abortion.abort();
  await expect(loading).rejects.toMatchObject({ name: "AbortError" });
});

test.each([
  [{}, "model must be a folder"],
  [{ model, linker: "linker" }, "linker is for linking"],
  [{ model, kb, threshold: 50 }, "threshold must be a number from 0 to 1"],
  [{ model, knowledgeBase: kb }, 'no option "knowledgeBase"'],
])("refuses bad options (%#)", async (options, message) => {
  await expect(loadPipeline(options as PipelineOptions)).rejects.toThrow(message);
});

test("refuses what is no text", async () => {
  await expect(pipeline.annotate(7 as never)).rejects.toThrow(TypeError);
  await expect(pipeline.annotateAll("the tin")[Symbol.asyncIterator]().next()).rejects.toThrow(
    "use annotate",
  );
});

test("a script that never disposes gets its answer and ends, with no native code on its own thread", async () => {
  const script = `
    import { createRequire } from "node:module";
    import { loadPipeline } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    const pipeline = await loadPipeline(${JSON.stringify({ model, kb, threads: 1 })});
    const { entities } = await pipeline.annotate("the tin");
    const loaded = Object.keys(createRequire(process.execPath).cache);
    console.log(entities[0].link.id, loaded.filter((file) => /onnx|libsql|tfjs/.test(file)));`;
  const output = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script]);
  expect(output).toEqual({ stdout: "metal/tin []\n", stderr: "" });
});

test("a host that exits in the middle of a long text keeps its exit code", async () => {
  const script = `
    import { loadPipeline } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    const pipeline = await loadPipeline(${JSON.stringify({ model, threads: 1 })});
    const long = "we saw the nile . ".repeat(200);
    for await (const _ of pipeline.annotateAll([long, long.repeat(100)])) setTimeout(process.exit, 300, 7);`;
  const run = promisify(execFile)(process.execPath, ["--input-type=module", "-e", script]);
  await expect(run).rejects.toMatchObject({ code: 7, stderr: "" });
});
