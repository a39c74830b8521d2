import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { InputError, NomenError } from "@nomen/core";
import { addEntities, buildKnowledgeBase } from "@nomen/knowledge";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { ownTagger } from "../../recognition/test/own-tagger.js";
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
      { ...mention, group: 0, link: link("river/nile") },
      { ...own, group: 1, link: link("band/nile") },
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

/** A component that marks each of some words, with its own name as the type. */
const marker = (name, words, before?) => ({
  name,
  before,
  annotate({ entities, ...document }) {
    const found = words.map((text) => {
      const start = document.text.indexOf(text);
      return { start, end: start + text.length, text, type: name, own: () => name };
    });
    return { ...document, entities: [...found, ...entities] };
  },
});

describe.each([true, false])("with worker: %s", (worker) => {
  async function load(options) {
    const loaded = await loadPipeline({ model, threads: 1, worker, ...options });
    onTestFinished(() => loaded.dispose());
    return loaded;
  }

  test("components run in order, and of two mentions that overlap the one found first stays", async () => {
    const components = [
      marker("last", ["we", "nile"]),
      marker("late", ["nile", "saw", "we saw", "2000"], "linker"),
      marker("early", ["the tin"], "recogniser"),
    ];
    const mixed = await load({ kb, citations: true, components, foundBy: true });
    expect(mixed.components).toEqual([
      "citations",
      "early",
      "recogniser",
      "groups",
      "late",
      "linker",
      "last",
    ]);
    const { entities } = await mixed.annotate("we saw the nile and the tin .\n\nDirective 2000/60/EC");
    expect(entities.map(({ text, foundBy, link, own }) => [text, foundBy, link?.id, own?.()])).toEqual([
      ["we", "last", undefined, "last"],
      ["saw", "late", null, "late"],
      ["nile", "recogniser", "river/nile", undefined],
      ["the tin", "early", expect.toBeOneOf(["metal/tin", null]), "early"],
      ["Directive 2000/60/EC", "citations", "32000L0060", undefined],
    ]);
  });

  test("a guessed case name gives way to the recogniser's entities, unless it links", async () => {
    const text = "we saw the Nile v Tin";
    const kb = at("cases.kb");
    await buildKnowledgeBase(kb, [{ id: "case/1", title: "Nile v Tin" }]);
    const found = async (options) =>
      (await (await load(options)).annotate(text)).entities.map(({ text, link }) => [text, link?.id]);
    const parties = await found({});
    expect(parties).toContainEqual(["Nile", undefined]);
    expect(await found({ citations: true })).toEqual(parties);
    expect(await found({ citations: true, kb })).toEqual([["Nile v Tin", "case/1"]]);
  });

  test("names are found and linked across a line break, and never across blocks", async () => {
    const kb = at("wrapped.kb");
    await buildKnowledgeBase(kb, [{ id: "port", title: "Copenhagen Port" }]);
    const theirs = {
      name: "without the recogniser's",
      before: "aliases",
      annotate: (document) => ({ ...document, entities: [] }),
    };
    const listed = await load({ kb, aliases: true, components: [theirs] });
    const text = "We sailed to Copen-\nhagen Port.";
    expect((await listed.annotate(text)).entities).toMatchObject([
      { text: "Copen-\nhagen Port", link: { id: "port" } },
    ]);
    const blocks = [
      { start: 0, end: 25, kind: "cell" as const },
      { start: 26, end: 31, kind: "cell" as const },
    ];
    expect((await listed.annotate({ text, blocks })).entities).toEqual([]);
  });

  test("a defined term joins its name's group and link, and citations are grouped by their ids", async () => {
    const text =
      'Acme Rail Ltd (the "Company") sued under Directive 2000/60/EC and Directive 95/46/EC. The Company cited Directive 2000/60.';
    const kb = at("firms.kb");
    await buildKnowledgeBase(kb, [{ id: "acme", title: "Acme Rail" }]);
    const onlyOurs = {
      name: "only ours",
      before: "groups",
      annotate: (document) => ({
        ...document,
        entities: document.entities.filter(({ foundBy }) => foundBy !== "recogniser"),
      }),
    };
    const components = [marker("firm", ["Acme Rail Ltd"], "recogniser"), onlyOurs];
    async function run(options) {
      const { entities } = await (await load({ citations: true, components, ...options })).annotate(text);
      return entities.map(({ group, link }) => [group, link?.id]);
    }
    const expected = (id) => [
      [0, id],
      [0, id],
      [1, "32000L0060"],
      [2, "31995L0046"],
      [0, id],
      [1, "32000L0060"],
    ];
    expect(await run({ kb })).toEqual(expected("acme"));
    expect(await run({ groups: true })).toEqual(expected(undefined));
    expect(await run({ kb, groups: false })).toHaveLength(4);
  });

  test("meta passes through every component, which may read it and add to it", async () => {
    const count = {
      name: "count",
      before: "linker",
      annotate: async (document) => ({
        ...document,
        meta: { ...document.meta, count: document.entities.length },
      }),
    };
    const counting = await load({ kb, aliases: true, citations: true, components: [count] });
    const meta = { ticket: 7n, notCopyable: () => {} };
    const result = await counting.annotate({ text: "the nile", meta });
    expect(result.meta).toEqual({ ...meta, count: 1 });
    expect(result.entities[0]).not.toHaveProperty("foundBy");
    expect((await counting.link(result)).meta).toBe(result.meta);
  });

  test("it follows its knowledge base, and fails clearly while that cannot be opened", async () => {
    const kb = at("live.kb");
    await buildKnowledgeBase(kb, [{ id: "old", title: "Nile" }]);
    const live = await load({ kb, aliases: true });
    const ids = async () => idsIn(await live.annotate("we saw the nile"));
    expect(await ids()).toEqual(["old"]);
    await buildKnowledgeBase(kb, [{ id: "new", title: "Nile" }]);
    expect(await Promise.all([ids(), ids()])).toEqual([["new"], ["new"]]);
    await addEntities(kb, [{ id: "verb", title: "saw" }]);
    expect(await ids()).toEqual(["verb", "new"]);

    const bytes = readFileSync(kb);
    writeFileSync(kb, bytes.subarray(0, 100));
    await expect(ids()).rejects.toMatchObject({ code: "KNOWLEDGE_BASE_UNAVAILABLE" });
    await expect(live.check()).rejects.toThrow(kb);
    writeFileSync(kb, bytes);
    await live.check();
    expect(await ids()).toEqual(["verb", "new"]);
  });
});

test.each([
  [() => {}, "must return the document"],
  [(document) => ({ ...document, text: "other" }), "changed the text"],
  [({ text }) => ({ text, entities: [{ start: 4, end: 9, type: "a" }] }), "gave a mention from 4 to 9"],
  [({ text }) => ({ text, entities: [{ start: 4, end: 7 }] }), "gave no type"],
])("a component's fault is named (%#)", async (annotate, fault) => {
  const faulty = await loadPipeline({
    model,
    worker: false,
    threads: 1,
    components: [{ name: "mine", annotate }],
  });
  await expect(faulty.annotate("the tin")).rejects.toThrow(`the component "mine" ${fault}`);
  await faulty.dispose();
});

test("a model with a tagger of one's own predicts as its recogniser does", async () => {
  const out = at("own");
  const { recogniser } = await trainTiny(await writeTinyEncoder(at("encoder")), { tagger: ownTagger, out });
  const own = await loadPipeline({ model: out, tagger: ownTagger, threads: 1 });
  const { entities } = await own.annotate("we saw the nile");
  await own.dispose();
  expect(entities).toMatchObject([{ text: "nile" }]);
  expect(entities).toEqual(await recogniser.predict("we saw the nile"));
});

test("the example adds a component in under 30 lines", async () => {
  const example = fileURLToPath(new URL("../../../examples/own-component.js", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [example, model]);
  expect(stdout).toContain("ORD-20417: order, found by orders\n");
  expect(readFileSync(example, "utf8").split("\n").length).toBeLessThan(30);
});

test("without a knowledge base, no code for linking is loaded", async () => {
  const script = `
    import { createRequire } from "node:module";
    import { loadPipeline } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    for (const kb of [undefined, ${JSON.stringify(kb)}]) {
      await loadPipeline({ model: ${JSON.stringify(model)}, kb, worker: false, threads: 1 });
      console.log(Object.keys(createRequire(process.execPath).cache).some((file) => /libsql/.test(file)));
    }`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script]);
  expect(stdout).toBe("false\ntrue\n");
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
  [{}, "say what finds the entities"],
  [{ model, types: ["metal"] }, "either model or types"],
  [{ types: "metal,river" }, "types must be a list of names"],
  [{ types: [] }, "types must be a list of names"],
  [{ model, entityAdapter: "adapter" }, "entityAdapter goes with types"],
  [{ types: ["metal"], tagger: ownTagger }, "tagger goes with model"],
  [{ model, linker: "linker" }, "linker is for linking"],
  [{ model, kb, threshold: 50 }, "threshold must be a number from 0 to 1"],
  [{ model, components: [() => {}] }, "components must be a list of objects"],
  [{ model, components: [{ name: "linker", annotate() {} }] }, '"linker" is taken'],
  [{ model, components: [{ name: "mine", before: "ner", annotate() {} }] }, 'not "ner"'],
  [{ model, tagger: ownTagger, worker: true }, "a tagger is code"],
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
