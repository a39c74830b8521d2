import { buildKnowledgeBase } from "@nomen/knowledge";
import { expect, test } from "vitest";
import { createWorkplace, fromLines, toLines } from "./command.js";

const { at, write, run } = await createWorkplace();
const LINK = "--model model --threads 1 --kb things.kb";

const THINGS = [
  { id: "river/nile", title: "Nile", popularity: 1000 },
  { id: "band/nile", title: "Nile", popularity: 1 },
  { id: "verb/saw", title: "saw", type: "verb" },
];
await buildKnowledgeBase(at("things.kb"), [...THINGS, { id: "metal/tin", title: "Stannum" }]);

const goldOf = (type?: string) =>
  toLines([
    { text: "the nile", entities: [{ start: 4, end: 8, type, link: { id: "river/nile" } }] },
    { text: "the tin", entities: [{ start: 4, end: 7, type, link: { id: "metal/tin" } }] },
  ]);

test("--rules wins over the model, and with no model --kb and --rules are enough to predict and evaluate", async () => {
  write("rules.jsonl", '{"label": "delta", "pattern": "nile"}');
  const typesBy = async (flags: string) =>
    fromLines(
      (await run(`predict ${flags} --found-by`, { stdin: "we saw the nile" })).stdout,
    )[0].entities.map(({ type = "", foundBy }) => `${type}/${foundBy}`);
  expect(await typesBy("--model model --rules rules.jsonl")).toEqual(["delta/rules"]);
  expect(await typesBy("--kb things.kb")).toEqual(["verb/aliases", "/aliases"]);
  write("delta.conll", "the\tO\nnile\tB-delta\n");
  const { stdout } = await run("evaluate --gold delta.conll --rules rules.jsonl --json");
  expect(JSON.parse(stdout).f1).toBe(1);
});

test("--kb links what is found, and --aliases adds what was missed", async () => {
  const { code, stdout, stderr } = await run(`predict ${LINK} --aliases --top 1`, {
    stdin: "we saw the nile",
  });
  expect([code, stderr]).toEqual([0, ""]);
  expect(fromLines(stdout)[0].entities).toMatchObject([
    { text: "saw", type: "verb", link: { id: "verb/saw" } },
    { text: "nile", type: "river", link: { id: "river/nile", candidates: [{ id: "river/nile" }] } },
  ]);
});

test("an embedded knowledge base links with its word vectors, and --threshold declines", async () => {
  await buildKnowledgeBase(at("embedded.kb"), THINGS);
  const embedded = await run("kb embed --kb embedded.kb --word-vectors encoder --json");
  expect(JSON.parse(embedded.stdout)).toMatchObject({ embedded: 3, wordVectors: { name: "./encoder" } });
  expect((await run("kb embed --kb embedded.kb")).stdout).toMatch(
    /^Embedded 0 entities .* 3 had a vector already/,
  );
  const { stdout } = await run("predict --model model --threads 1 --kb embedded.kb --threshold 1", {
    stdin: "the nile",
  });
  expect(fromLines(stdout)[0].entities[0].link).toMatchObject({
    id: null,
    candidates: [{ id: "river/nile" }, {}],
  });
});

test("evaluate scores links end to end, alike from a model and from its saved predictions", async () => {
  write("typed.jsonl", goldOf("river"));
  const direct = JSON.parse((await run(`evaluate --gold typed.jsonl ${LINK} --json`)).stdout);
  const { stdout: stdin } = await run(`predict ${LINK} typed.jsonl`);
  expect(
    JSON.parse((await run("evaluate --gold typed.jsonl --predicted - --json", { stdin })).stdout),
  ).toEqual(direct);
  expect(direct).toMatchObject({ f1: 0.5, links: { strongMatch: { precision: 1, recall: 0.5 } } });

  write("untyped.jsonl", goldOf());
  expect((await run("evaluate --gold untyped.jsonl --predicted -", { stdin })).stdout).toBe(
    "Links, by exact span and id: precision 100.0, recall 50.0, F1 66.7 (2 gold, 1 found).\n",
  );
});

test("evaluate refuses a gold id that the knowledge base lacks, unless it is told to skip it", async () => {
  write("renamed.jsonl", goldOf("river").replace("metal/tin", "Q1"));
  expect(await run(`evaluate --gold renamed.jsonl ${LINK}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('renamed.jsonl:2: "tin" is linked to "Q1"'),
  });
  const { stdout, stderr } = await run(`evaluate --gold renamed.jsonl ${LINK} --skip-unknown --json`);
  expect(JSON.parse(stdout).links.strongMatch).toMatchObject({ gold: 1, f1: 1 });
  expect(stderr).toContain("1 of 2 links are left out");
});

test.each([
  ["evaluate --gold - --model model", /stdin:1: "entities\[0\]\.type" is missing/],
  ["train --train - --encoder encoder --out other", /stdin:1: "entities\[0\]\.type" is missing/],
  ["predict --model model --linker linker", /--linker is for linking, which needs --kb/],
  [`predict ${LINK} --threshold 50`, /from 0 to 1/],
  ["predict --model model --kb absent.kb", /absent\.kb: cannot be read/],
  ["evaluate --gold - --predicted found.jsonl --kb things.kb", /cannot be used with/],
])("refuses %s", async (args, message) => {
  expect(await run(args, { stdin: goldOf() })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
