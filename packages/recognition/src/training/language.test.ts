import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { corpus, labelled } from "../../test/corpus.js";
import { scratch } from "../../test/scratch.js";
import { writeTinyEncoder } from "../../test/tiny-encoder.js";
import { ONE_THREAD } from "../../test/training.js";
import { trainRecogniser } from "../index.js";

const TEXT = "die alten Boote fahren mit {Kupfer|metal} den {Rhein|river} hinauf und kommen morgen wieder";
const train = Array(4).fill(labelled(TEXT));
const words = new Set([...train, ...corpus(4)].flatMap(({ text }) => text.split(" ")));
const vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ...words];

const path = scratch();
const tiny = await writeTinyEncoder(path("tiny"), { vocabulary, masked: true });
const [cache, commit] = [path("hub"), "0".repeat(40)];
const ROBERTAS = ["roberta-base", "roberta-large", "xlm-roberta-base", "xlm-roberta-large"];
for (const name of [...ROBERTAS.map((each) => `FacebookAI--${each}`), "google-bert--bert-base-cased"]) {
  const root = join(cache, `models--${name}`);
  mkdirSync(join(root, "refs"), { recursive: true });
  writeFileSync(join(root, "refs/main"), commit);
  cpSync(tiny, join(root, "snapshots", commit), { recursive: true });
}
vi.stubEnv("HF_HUB_CACHE", cache).stubEnv("HF_HUB_OFFLINE", "1");
afterAll(() => vi.unstubAllEnvs());

async function run(options) {
  const notices = [];
  const onWarning = (message) => message.includes("English") && notices.push(message);
  const { recogniser } = await trainRecogniser({ ...ONE_THREAD, train, epochs: 2, onWarning, ...options });
  recogniser.dispose();
  return { ...recogniser.settings, notices };
}

test.each([
  ["fast", "xlm-roberta-base, without the English entity adapter;"],
  ["default", "xlm-roberta-large, without the English entity adapter;"],
  ["best", "xlm-roberta-large, without the English entity adapter and cloze;"],
])("German under the %s preset takes %s", async (preset, notice) => {
  expect(await run({ preset })).toMatchObject({
    encoder: `FacebookAI/${notice.split(",")[0]}`,
    entityAdapter: false,
    cloze: false,
    nameSwap: 0,
    notices: [expect.stringContaining(notice)],
  });
});

test("what is asked for is kept", async () => {
  expect(await run({ preset: "best", cloze: true, nameSwap: 0.2 })).toMatchObject({
    cloze: true,
    nameSwap: 0.2,
  });
});

test.each([
  ["English text", { train: corpus(4) }, "FacebookAI/roberta-large"],
  ["a named encoder", { encoder: "FacebookAI/roberta-base" }, "FacebookAI/roberta-base"],
  ["another recipe", { recipe: "plain" }, "google-bert/bert-base-cased"],
])("%s changes nothing", async (_, options, encoder) => {
  expect(await run(options)).toMatchObject({ encoder, notices: [] });
});

test("a model to start from keeps its encoder", async () => {
  const from = path();
  await run({ train: corpus(4), out: from });
  expect(await run({ from })).toMatchObject({ encoder: "FacebookAI/roberta-large", notices: [] });
});

test.each([
  [undefined, "FacebookAI/xlm-roberta-large"],
  ["FacebookAI/roberta-large", "FacebookAI/roberta-large"],
])("a checkpoint goes on with the encoder that it began with (%s)", async (encoder, expected) => {
  const [out, stop] = [path(), new AbortController()];
  const onProgress = ({ kind }) => kind === "step" && stop.abort();
  await expect(run({ encoder, out, onProgress, signal: stop.signal })).rejects.toThrow();
  expect(await run({ out, resume: true })).toMatchObject({ encoder: expected });
});
