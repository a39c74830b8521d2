import { once } from "node:events";
import { pretrainEntityAdapter, recogniseByName } from "@nomen/recognition";
import { expect, test } from "vitest";
import { redisProgram, startRedis } from "../../../packages/queue/test/redis.js";
import { corpus } from "../../../packages/recognition/test/corpus.js";
import { writeTinyEncoder } from "../../../packages/recognition/test/tiny-encoder.js";
import { post } from "../../../packages/server/test/requests.js";
import { createWorkplace, fromLines, toLines } from "./command.js";

const { at, write, start, run } = await createWorkplace();
const base = await writeTinyEncoder(at("masked"), { masked: true });
const entityAdapter = at("adapter");
await pretrainEntityAdapter({
  ...{ encoder: base, corpora: [corpus(64)], sentences: 2000, clozeSentences: 200 },
  ...{ out: entityAdapter, threads: 1 },
});

const gold = corpus(6, { seed: 1 }).map((document) => ({ ...document, labelledTypes: ["metal", "river"] }));
write("gold.jsonl", toLines(gold));
const recogniser = await recogniseByName(["metal", "river"], {
  entityAdapter,
  base,
  device: "cpu",
  threads: 1,
});
const expected = await Promise.all(
  gold.map(async ({ text }) => ({ text, entities: await recogniser.predict(text) })),
);
const scores = await recogniser.evaluate(gold);
recogniser.dispose();

const OWN = "--entity-adapter adapter --base masked";
const HERE = "--device cpu --threads 1";

test("predict finds what the library does, and its documents do not pass for partly labelled", async () => {
  expect(expected.flatMap(({ entities }) => entities).length).toBeGreaterThan(0);
  const { stdout, stderr } = await run(`predict --types river,metal, ${OWN} ${HERE} gold.jsonl`);
  expect([fromLines(stdout), stderr]).toEqual([expected, ""]);
});

test("evaluate takes the gold file's types, unless it is given some", async () => {
  const score = (types: string) => run(`evaluate --gold gold.jsonl --types ${types} ${OWN} ${HERE} --json`);
  expect(JSON.parse((await score("")).stdout)).toMatchObject(scores);
  expect((await score("metal")).stderr).toMatch(/does not know .*: river\n$/);
});

test("serve names the types, and answers as predict does", async () => {
  const { child } = start(`serve --types metal,river ${OWN} ${HERE} --port 0`);
  const url = String((await once(child.stdout, "data"))[0]).trim();
  expect(await (await fetch(`${url}/v1/model`)).json()).toEqual({ types: ["metal", "river"] });
  expect(await (await post(url, gold[0])).json()).toEqual(expected[0]);
});

test.runIf(redisProgram)("so do a queue's workers", async () => {
  const { url } = await startRedis();
  await start(`worker --queue ${url} ${HERE}`).until("stderr", "Ctrl-C stops it");
  const { stdout } = await run(`predict --types metal,river ${OWN} --queue ${url} gold.jsonl`);
  expect(fromLines(stdout)).toEqual(expected);
});

test.for([
  ["predict test.txt", "--model, --types, --kb or --rules"],
  ["serve --types tin --model model", "cannot be used with"],
  ["predict --types , test.txt", "names with commas between"],
  ["predict --model model --entity-adapter adapter test.txt", "--entity-adapter goes with --types"],
  ["predict --types tin --entity-adapter model test.txt", "model: is not an entity adapter"],
  ["evaluate --gold test.txt --predicted train.txt --types", "cannot be used with"],
  [`evaluate --gold ${write("none.jsonl", '{"text":"a","entities":[]}')} --types`, "has no types to find"],
])("refuses %s", async ([args, cause]) => {
  expect(await run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});
