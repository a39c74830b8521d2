import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { setOrigin } from "@nomen/core";
import { readDocuments, readLabelledDocuments } from "@nomen/datasets";
import { describe, expect, test } from "vitest";
import { labelled } from "../../recognition/test/corpus.js";
import { distinct, marksOf, newProjectPath, sit, unlabelled } from "../test/sitting.js";

const gold = distinct(60);
const textsOf = (documents) => documents.map(({ text }) => text).sort();

describe("held-out sentences", () => {
  test("come as every fifth, show no suggestions, and are read only when they are asked for", async () => {
    const byModel = gold.map((document) => ({ ...document, meta: { labelledBy: "model:large", ticket: 7 } }));
    const { project, label, counts, call } = await sit({ documents: byModel });
    expect(counts()).toEqual({ sentences: 60, labelled: 0, heldOut: 0, skipped: 0 });
    const offered = await readDocuments(`${project}:unlabelled`);
    const found = await call("search", { query: "e" });
    const shown = await label(15, gold);

    expect(shown.flatMap(({ isHeldOut }, i) => (isHeldOut ? i + 1 : []))).toEqual([5, 10, 15]);
    for (const { text, isHeldOut, marks } of shown)
      expect(marks).toEqual(isHeldOut ? [] : marksOf(gold.find((each) => each.text === text)));
    const heldOut = textsOf(shown.filter(({ isHeldOut }) => isHeldOut));
    const training = await readLabelledDocuments(project);
    expect(textsOf(training)).toEqual(textsOf(shown.filter(({ isHeldOut }) => !isHeldOut)));
    expect(training[0].meta).toEqual({ ticket: 7 });
    expect(textsOf(await readLabelledDocuments(`${project}:held-out`))).toEqual(heldOut);
    expect(textsOf(await readLabelledDocuments(project, { heldOut: true }))).toEqual(heldOut);
    expect(textsOf([...offered, ...found]).filter((text) => heldOut.includes(text))).toEqual([]);
    expect(Math.min(offered.length, found.length)).toBeGreaterThan(20);
  });

  test("have no copy among those for training, however that is spaced or cased", async () => {
    const copies = gold.map(({ text }) => ({ text: text.toUpperCase().replace(" ", "  ") }));
    const { counts } = await sit({ documents: [...unlabelled(gold), ...copies] });
    expect(counts().sentences).toBe(60);
  });
});

describe("labels that are brought in", () => {
  const fromFile = (file, documents) => documents.map((each) => setOrigin(each, { file }) ?? each);

  test("are answers, unless anything in their file shows a model's hand", async () => {
    const sure = labelled("{zinc|metal} boats");
    sure.entities[0].confidence = 0.9;
    const documents = [
      ...fromFile("gold.jsonl", [labelled("old {plum|fruit} and {tin|Metal}")]),
      ...fromFile("found.jsonl", [labelled("the boat"), sure, labelled("a {wren|bird}")]),
    ];
    const { project, state, call } = await sit({ documents, heldOut: 0 });
    expect((await state()).types.map(({ name }) => name)).toEqual(["metal", "river", "fruit"]);
    expect(await readLabelledDocuments(project)).toMatchObject([
      { ...labelled("old {plum|fruit} and {tin|metal}"), labelledTypes: ["metal", "fruit"] },
    ]);
    expect(await call("sentence", { id: 4 })).toMatchObject({
      status: "open",
      marks: [{ start: 2, type: "" }],
    });
  });

  test.each([{ group: 0 }, { foundBy: "rules" }, { link: { id: "M1", confidence: 0.6 } }])(
    "are suggestions where a list's match has %j",
    async (trace) => {
      const found = labelled("{zinc|metal} boats");
      Object.assign(found.entities[0], trace);
      const { next } = await sit({ documents: [found], heldOut: 0 });
      expect(await next()).toMatchObject({ status: "open", suggestedBy: "file" });
    },
  );

  test("are none in a file that has only empty lists", async () => {
    const documents = fromFile("export.jsonl", [labelled("old tin boats"), labelled("the nile")]);
    const { counts, warnings } = await sit({ documents });
    expect(counts()).toMatchObject({ sentences: 2, labelled: 0 });
    expect(warnings).toEqual([expect.stringMatching(/^export.jsonl: .* raw text/)]);
  });

  test("stay suggestions after a review, and never replace an answer", async () => {
    const documents = [labelled("old {tin|metal} boats"), labelled("the {nile|river}")];
    const first = await sit({ documents, review: true, heldOut: 0 });
    await first.answer(await first.call("sentence", { id: 1 }), []);
    await first.close();
    const again = [...documents, labelled("old tin {boats|river}")];
    const { project, warnings, counts } = await sit({ project: first.project, documents: again });
    expect(await readLabelledDocuments(project)).toMatchObject([{ text: "old tin boats", entities: [] }]);
    expect([counts().sentences, warnings]).toEqual([
      2,
      [expect.stringContaining("1 of its sentences had an answer")],
    ]);
  });

  test("find their sentence in raw text, and keep sentences together that an entity crosses", async () => {
    const documents = [
      labelled("We saw {tin|metal} ."),
      labelled("It was the {Rio. The Negro|river} then. Old boats."),
      { id: "a", text: "First this. We saw tin. Last\0 that \ud83d." },
    ];
    const { project, counts, call } = await sit({ documents, heldOut: 0 });
    expect(counts()).toMatchObject({ sentences: 5, labelled: 3 });
    expect(await readLabelledDocuments(project)).toMatchObject([
      labelled("We saw {tin|metal} ."),
      labelled("It was the {Rio. The Negro|river} then."),
      labelled("Old boats."),
    ]);
    expect(await call("sentence", { id: 1 })).toMatchObject({
      source: "a",
      after: "We saw tin. Last\uFFFD that \uFFFD.",
    });
  });
});

test("two tabs get different sentences, and neither overwrites the other unawares", async () => {
  const { next, answer, call } = await sit({ documents: unlabelled(gold) });
  const [first, second] = [await next("a"), await next("b")];
  expect([second.id === first.id, (await next("a")).id]).toEqual([false, first.id]);
  const marks = [{ ...first.words[0], type: "metal" }];
  expect([await answer(first, marks), await answer(first, marks), await answer(first, [])]).toEqual([
    undefined,
    undefined,
    "CONFLICT",
  ]);
  expect((await call("sentence", first)).marks).toEqual(marks);
});

test.each([
  ["BAD_RECORD", [{ start: 0, end: 99, type: "metal" }]],
  ["BAD_RECORD", [{ start: 3, end: 4, type: "metal" }]],
  ["BAD_RECORD", [{ start: 0, end: 3, type: "fruit" }]],
  ["BAD_RECORD", [0, 4].map((start) => ({ start, end: start + 7, type: "metal" }))],
  ["BAD_REQUEST", [{ start: "0" }]],
  ["OTHER_PROJECT", [], { project: "another" }],
])("refuses an answer with %s: %j", async (code, entities, more) => {
  const { next, answer, counts } = await sit({ documents: [{ text: "old tin boats" }] });
  expect([await answer(await next(), entities, more), counts().labelled]).toEqual([code, 0]);
});

test("a new type is unknown in earlier answers, and one that is in use stays", async () => {
  const { project, label, call } = await sit({ documents: unlabelled(gold), heldOut: 0 });
  const [{ text }] = await label(1, gold);
  expect([await call("add-type", { name: " fruit " }), await call("add-type", { name: "METAL" })]).toEqual([
    "fruit",
    "metal",
  ]);
  const [read] = await readLabelledDocuments(project);
  expect(read).toMatchObject({ text, labelledTypes: ["metal", "river"] });
  expect(await call("remove-type", { name: read.entities[0].type })).toBe("CONFLICT");
});

test("an answer from before the first type is not read, since it says nothing", async () => {
  const documents = [{ text: "old boats" }, { text: "the nile" }];
  const { project, next, answer, call } = await sit({ documents, types: [], heldOut: 0 });
  await answer(await next(), [], { types: [] });
  await call("add-type", { name: "river" });
  const second = await next();
  await answer(second, []);
  expect(textsOf(await readLabelledDocuments(project))).toEqual([second.text]);
});

test("search takes any letter case, and signs as they are", async () => {
  const texts = ["Die ÄRZTE [a*] ^b?", "die Ärzte\u00a0kamen", "other"];
  const { call } = await sit({ documents: texts.map((text) => ({ text })), heldOut: 0 });
  const find = async (query) => textsOf(await call("search", { query }));
  expect(await find("ärzte ")).toEqual(texts.slice(0, 2));
  for (const query of ["[A*]", "*", "^B?", "] ^"]) expect(await find(query)).toEqual([texts[0]]);
  expect([await find("ärzte k"), await find("' OR 1 --")]).toEqual([[texts[1]], []]);
});

test("has the server's access rules, and takes no plain text, which another site could post", async () => {
  const documents = [{ text: "old boats" }];
  const [open, closed] = [await sit({ documents }), await sit({ documents, token: "s3cret" })];
  const status = await new Promise((resolve) =>
    get(`${open.url}/v1/state`, { headers: { host: "other.example" } }, (reply) =>
      resolve(reply.resume().statusCode),
    ),
  );
  const plain = await fetch(`${open.url}/v1/add-type`, { method: "POST", body: '{"name": "a"}' });
  const unnamed = await fetch(`${closed.url}/v1/state`);
  expect([status, plain.status, unnamed.status, (await closed.next()).text]).toEqual([
    403,
    415,
    401,
    "old boats",
  ]);
});

test("a start that is refused changes no file, and leaves none", async () => {
  const documents = [{ text: "old boats" }];
  const running = await sit({ documents });
  await expect(sit({ project: running.project })).rejects.toMatchObject({ code: "BUSY" });
  await running.close();
  await expect(sit({ project: running.project, heldOut: 0.3 })).rejects.toThrow("holds out 0.2");

  const project = newProjectPath();
  await expect(sit({ project, documents: [{ text: "12 34" }] })).rejects.toMatchObject({
    code: "EMPTY_FILE",
  });
  await expect(sit({ project, documents, kb: `${project}.kb` })).rejects.toThrow("p.nomen.kb");
  expect(existsSync(project)).toBe(false);
  writeFileSync(project, "my own notes");
  await expect(sit({ project, documents })).rejects.toMatchObject({ code: "NOT_A_PROJECT" });
  expect(readFileSync(project, "utf8")).toBe("my own notes");
});
