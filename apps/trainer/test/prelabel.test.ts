import { readFileSync } from "node:fs";
import { readLabelledDocuments } from "@nomen/datasets";
import { expect, test } from "vitest";
import { completion, startEndpoint } from "../../../packages/prelabel/test/mock-endpoint.js";
import { createWorkplace, fromLines } from "./command.js";

const { at, write, run } = await createWorkplace();
const env = { NOMEN_API_KEY: " sk-secret\n", NOMEN_CACHE: at("cache") };

test("it writes model-labelled documents that train can read, and counts what it dropped", async () => {
  const entities = ["nile", "thames"].map((text) => ({ text, type: "river" }));
  const { endpoint, calls } = await startEndpoint(({ text }) =>
    completion(text.includes("nile") ? JSON.stringify({ entities }) : "Sorry."),
  );
  write("raw.csv", "id,priority,text\n1,high,we saw the nile\n2,low,we saw nothing\n");
  const command = `prelabel --endpoint ${endpoint} --model large --examples train.txt --out drafts.jsonl raw.csv`;
  const { code, stderr } = await run(command, { env });
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/1 left unlabelled.*1 kept. Dropped: 1 not in the text/s),
  ]);
  expect(stderr).not.toContain("secret");
  expect(calls[0]).toMatchObject({
    headers: { authorization: "Bearer sk-secret" },
    body: { messages: { length: 42 } },
  });
  expect(fromLines(readFileSync(at("drafts.jsonl"), "utf8"))).toHaveLength(2);
  expect(await readLabelledDocuments(at("drafts.jsonl"))).toMatchObject([
    {
      id: "1",
      entities: [{ start: 11, end: 15, type: "river" }],
      meta: { priority: "high", labelledBy: "model:large" },
    },
  ]);
  expect((await run(command, { env })).stderr).toContain("1 sent, 1 from the cache");
  const scored = await run("evaluate --gold drafts.jsonl --predicted drafts.jsonl");
  expect(scored.stderr).toMatch(/drafts.jsonl:1: is model-labelled, so a score on it/);
});

test.each([
  ["--model large --types river", "required option '--endpoint"],
  ["--endpoint URL --model large --examples test.txt", "is named as dev or test data"],
  ["--endpoint URL --model large --examples train.txt --out train.txt", "is an input too"],
  ["--endpoint URL --model large --types river --out drafts.csv", "drafts.csv: must be JSON lines"],
])("%s is refused, and sends nothing", async (flags, message) => {
  const { endpoint, calls } = await startEndpoint();
  const { code, stderr } = await run(`prelabel ${flags.replace("URL", endpoint)}`, {
    env,
    stdin: "the nile",
  });
  expect([code, stderr, calls]).toEqual([2, expect.stringContaining(message), []]);
});
