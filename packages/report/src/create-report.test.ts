import { createRandom } from "@nomen/core";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { labelled } from "../../recognition/test/corpus.js";
import { createReport } from "./create-report.js";

async function openReport(options) {
  const { document } = parseHTML(await createReport(options));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map(({ textContent }) => textContent);
  const rows = (selector) =>
    all(selector).map((row) => [...row.children].map(({ textContent }) => textContent));
  return { all, texts, rows };
}

const sure = (document, confidence) => ({
  ...document,
  entities: document.entities.map((entity) => ({ ...entity, confidence })),
});

const gold = ["{tin|metal} and {cast iron|metal}", "{zinc|metal} up the {nile|river}", "old boats"].map(
  labelled,
);
const found = ["{tin|river} and cast {iron|metal}", "zinc up the {nile|river}", "old {boats|metal}"].map(
  labelled,
);

test("shows each run's scores, by type too, and its confusions", async () => {
  const runs = [
    { name: "right", predicted: gold },
    { name: "wrong", predicted: found },
  ];
  const { all, texts, rows } = await openReport({ gold, runs });
  expect(texts(".headline")).toEqual(["100.0 F1", "25.0 F1−75.0 on the first run"]);
  expect(rows("#types tbody tr")).toEqual([
    ["metal", "3", "100.0", "100.0", "100.0", "0.0", "0.0", "0.0"],
    ["river", "1", "100.0", "100.0", "100.0", "50.0", "100.0", "66.7"],
  ]);
  expect(rows("#confusion .colour-1 tbody tr")).toEqual([
    ["metal", "", "1", "2"],
    ["river", "", "1", ""],
    ["no such span", "2", "", ""],
  ]);
  expect(all("section").map(({ id }) => id)).toEqual(["overview", "types", "confusion", "errors"]);
});

test("shows each kind of error in its sentence, and the calibration", async () => {
  const predicted = found.map((document) => sure(document, 0.75));
  const { all, texts, rows } = await openReport({ gold, runs: [{ name: "run", predicted }] });
  const shown = all(".kind").map((kind) =>
    ["summary span", "li p", "mark.gold", "mark.predicted"].map(
      (part) => kind.querySelector(part)?.textContent,
    ),
  );
  expect(shown).toEqual([
    ["Wrong type", "tin and cast iron", "tin", "tin"],
    ["Wrong edge", "tin and cast iron", "cast ", "iron"],
    ["Missed", "zinc up the nile", "zinc", undefined],
    ["Spurious", "old boats", undefined, "boats"],
  ]);
  expect(texts("#overview dd")).toEqual(["25.0", "25.0", "25.0", "50.0"]);
  expect(rows("#calibration tbody tr")).toEqual([["70 to 80", "4", "25.0"]]);
});

test("draws the dev score and each loss, and names the settings that differ", async () => {
  const epoch = (epoch, losses, devF1) => ({ epoch, losses, devF1 });
  const plain = {
    history: [epoch(1, { loss: 2 }), epoch(2, { loss: 1 }, 0.5)],
    settings: { seed: 0, mocl: false },
  };
  const mocl = {
    history: [epoch(1, { loss: 3, contrast: 0.25 })],
    settings: { seed: 0, mocl: { weight: 1 } },
  };
  const runs = Object.entries({ plain, mocl }).map(([name, run]) => ({ name, predicted: gold, ...run }));
  const { texts } = await openReport({ gold, runs });
  expect(texts("#curves h3")).toEqual(["Dev F1", "Whole loss", "Loss: contrast"]);
  expect(texts("#curves .card:first-child g > text")).toEqual(["0", "10", "20", "30", "40", "50"]);
  expect(texts("#curves circle")).toEqual([
    "plain: 50.0 after epoch 2",
    "plain: 2.00 after epoch 1",
    "plain: 1.00 after epoch 2",
    "mocl: 3.00 after epoch 1",
    "mocl: 0.250 after epoch 1",
  ]);
  expect(texts("#settings summary")).toEqual(["Settings, which differ in mocl"]);
});

const TYPES = ["metal", "river", "bird"];
const many = Array.from({ length: 24 }, (_, i) => labelled(`{name${i}|${TYPES[i % 3]}}`));

/** Vectors that lie near one of three axes. */
function runAlong(name, axisOf) {
  const random = createRandom(name);
  const vectors = many.map((_, i) => [
    Float32Array.from(TYPES, (_, axis) => Number(axis === axisOf(i)) + 0.05 * random.normal()),
  ]);
  return { name, predicted: many, vectors };
}

test("t-SNE parts the types where the vectors do, and the same seed gives the same page", async () => {
  const options = {
    gold: many,
    runs: [runAlong("parted", (i) => i % 3), runAlong("mixed", (i) => Math.floor(i / 8))],
  };
  const { all, texts } = await openReport(options);
  const [parted, mixed] = texts("#vectors .caption b").map(Number.parseFloat);
  expect([parted, mixed < 60]).toEqual([100, true]);

  const marks = all("#vectors .card.colour-0 .map path").map((mark) => ({
    group: mark.parentNode,
    at: mark.getAttribute("transform").match(/[\d.]+/g),
  }));
  const gap = (a, b) => (a === b ? Infinity : Math.hypot(a.at[0] - b.at[0], a.at[1] - b.at[1]));
  const nearest = (mark) => marks.toSorted((a, b) => gap(mark, a) - gap(mark, b))[0];
  expect(marks.filter((mark) => nearest(mark).group === mark.group)).toHaveLength(24);

  const one = { gold: many, runs: options.runs.slice(1) };
  const page = await createReport(one);
  expect([page === (await createReport(one)), page === (await createReport({ ...one, seed: 1 }))]).toEqual([
    true,
    false,
  ]);
});

test("vectors that are all alike still give a map", async () => {
  const vectors = many.map(() => [new Float32Array(3)]);
  const { all } = await openReport({ gold: many, runs: [{ name: "run", predicted: many, vectors }] });
  expect(all(".map path").map((mark) => mark.getAttribute("transform"))).toEqual(
    Array(24).fill(expect.stringMatching(/^translate\([\d.]+ [\d.]+\)$/)),
  );
});

test("users' text stays text, wherever it is shown, and the page loads nothing", async () => {
  const odd = `</title></style><img src="x"> & 'y'`;
  const document = (type) => ({
    id: odd,
    text: odd,
    entities: [{ start: 0, end: odd.length, text: odd, type }],
  });
  const documents = Array(5).fill(document(odd));
  const run = {
    name: odd,
    predicted: documents.map(() => sure(document("__proto__"), 0.5)),
    history: [{ epoch: 1, losses: { [odd]: 1 } }],
    settings: { [odd]: odd },
    vectors: documents.map((_, i) => [Float32Array.of(1, i)]),
  };
  const { all, texts } = await openReport({ title: odd, gold: documents, runs: [run] });
  expect(all("img, script, link, [src], [href]")).toEqual([]);
  expect(texts("style").join("")).not.toMatch(/url\(|@import|img/);
  expect(new Set(texts("h1, .run, mark, #vectors .legend bdi, .settings tbody td"))).toEqual(new Set([odd]));
  expect(texts("#types tbody th")).toEqual([odd, "__proto__"]);
});

test("a long list of errors shows them all, the surest first", async () => {
  const documents = Array(60).fill(labelled("{tin|metal}"));
  const predicted = documents.map((_, i) => sure(labelled("{tin|river}"), i / 100));
  const { texts } = await openReport({ gold: documents, runs: [{ name: "run", predicted }] });
  const examples = texts(".kind[open] li:not(.if-none)");
  expect([examples.length, examples[0]]).toEqual([60, expect.stringMatching(/river 0\.59$/)]);
});

test("data with no entity gives a page with no gaps in its figures", async () => {
  const empty = [labelled("old boats")];
  const { texts } = await openReport({
    gold: empty,
    runs: [{ name: "run", predicted: empty, vectors: [[]] }],
  });
  expect(texts(".headline")).toEqual(["0.0 F1"]);
  expect(texts("body")[0]).not.toMatch(/NaN|undefined|Infinity/);
});

test.each([
  ["BAD_USAGE", { runs: [] }],
  ["BAD_USAGE", { runs: Array(9).fill({ name: "run", predicted: many }) }],
  ["DOCUMENT_COUNT_MISMATCH", { runs: [{ name: "run", predicted: gold }] }],
  [
    "BAD_VECTORS",
    { runs: [{ name: "run", predicted: many, vectors: many.map(() => [Float32Array.of(Number.NaN)]) }] },
  ],
  ["BAD_VECTORS", { runs: [{ name: "run", predicted: many, vectors: [] }] }],
  ["UNKNOWN_DEVICE", { device: "cuda" }],
])("refuses with %s", async (code, options) => {
  await expect(
    createReport({ gold: many, runs: [runAlong("run", () => 0)], ...options }),
  ).rejects.toMatchObject({ code });
});

test("an abort ends t-SNE at its next step", async () => {
  const [controller, steps] = [new AbortController(), []];
  const onProgress = ({ step }) => steps.push(step) === 3 && controller.abort();
  const report = createReport({
    gold: many,
    runs: [runAlong("run", () => 0)],
    signal: controller.signal,
    onProgress,
  });
  await expect(report).rejects.toMatchObject({ name: "AbortError" });
  expect(steps).toEqual([1, 2, 3]);
});

test("gives the recall of inner entities, and lists no error of a type that was not looked for", async () => {
  const [outer, inner] = ["{cast iron|metal} boats", "cast {iron|ore} boats"].map(labelled);
  const nested = { ...outer, entities: [...outer.entities, ...inner.entities] };
  const partial = { ...labelled("{tin|metal} nile"), labelledTypes: ["metal"] };
  const predicted = [nested, outer, labelled("{tin|metal} {nile|river}")];
  const { texts } = await openReport({ gold: [nested, nested, partial], runs: [{ name: "a", predicted }] });
  expect(texts("#overview dl div")).toEqual(
    expect.arrayContaining(["Precision100.0", "Recall of inner entities50.0"]),
  );
  expect(texts("#errors mark")).toEqual(["iron"]);
  expect(texts("header .note")[0]).toContain("1 document labelled and scored for some types only");
});
