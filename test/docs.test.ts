import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { exportRecogniser } from "@nomen/recognition";
import { describe, expect, test } from "vitest";
import { toColumns, toLines } from "../apps/trainer/test/command.js";
import { rawLines, writeMaskedModel } from "../packages/encoders/test/masked-language.js";
import { redisProgram, startRedis } from "../packages/queue/test/redis.js";
import { corpus } from "../packages/recognition/test/corpus.js";
import { scratch } from "../packages/recognition/test/scratch.js";
import { writeTinyEncoder } from "../packages/recognition/test/tiny-encoder.js";
import { trainTiny } from "../packages/recognition/test/training.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const within = (folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`);
const pages = [
  "README.md",
  ...within("docs").filter((name) => name.endsWith(".md")),
  ...[...within("packages"), ...within("apps")].map((folder) => `${folder}/README.md`),
];
const read = (page) => readFileSync(join(root, page), "utf8");
const examplesOf = (page) => [...read(page).matchAll(/^```[jt]s\n(.*?)^```/gms)].map(([, code]) => code);

/** A reader's project, with the files that the examples name. A folder named as a hub's model stands in for it. */
async function createProject(folder) {
  const at = (name) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    return join(folder, name);
  };
  for (const place of within("packages")) {
    symlinkSync(join(root, place), at(place.replace("packages", "node_modules/@nomen")));
  }
  for (const [name, owner] of [
    ["@tensorflow/tfjs-core", "runtime"],
    ["@huggingface/transformers", "recognition"],
  ]) {
    symlinkSync(join(root, "packages", owner, "node_modules", name), at(`node_modules/${name}`));
  }

  const encoder = await writeTinyEncoder(at("FacebookAI/roberta-large"));
  for (const name of ["sentence-transformers/all-MiniLM-L6-v2", "models/bert-base-cased"]) {
    cpSync(encoder, at(name), { recursive: true });
  }
  // A knowledge base records the name of its word vectors, so these must come by their name, from the cache.
  const [cache, commit] = ["hub/hub/models--google-bert--bert-base-uncased", "0".repeat(40)];
  writeFileSync(at(`${cache}/refs/main`), commit);
  cpSync(encoder, at(`${cache}/snapshots/${commit}`), { recursive: true });
  writeMaskedModel(at("FacebookAI/roberta-base"));
  await trainTiny(encoder, { recipe: "plain", out: at("dslim/bert-base-NER") });
  await exportRecogniser({ model: at("dslim/bert-base-NER"), out: at("exported") });

  const linked = ["planet", "metal"].map((id) => ({
    id,
    text: `Mercury is a ${id}.`,
    entities: [{ start: 0, end: 7, link: { id } }],
  }));
  writeFileSync(at("linked.jsonl"), toLines(linked));
  writeFileSync(at("held-out.jsonl"), toLines(linked));
  writeFileSync(at("labelled.conll"), toColumns(corpus(8)));
  writeFileSync(at("data/crossner/music/test.txt"), toColumns(corpus(8)));
  writeFileSync(at("reports.txt"), rawLines().join("\n"));
  return folder;
}

describe("the code examples run", async () => {
  const path = scratch();
  const template = await createProject(path("project"));

  test.for(pages.filter((page) => examplesOf(page).length > 0))("in %s", async (page, { skip }) => {
    const needsQueue = examplesOf(page).some((code) => code.includes("QUEUE_URL"));
    skip(needsQueue && !redisProgram, "needs redis-server or valkey-server");
    const cwd = path("reader");
    cpSync(template, cwd, { recursive: true });
    const queue = needsQueue && { QUEUE_URL: (await startRedis()).url };
    const env = { HF_HUB_OFFLINE: "1", HF_HOME: join(cwd, "hub"), NOMEN_DATA: join(cwd, "data"), ...queue };
    for (const code of examplesOf(page)) {
      writeFileSync(join(cwd, "example.mjs"), code);
      const running = promisify(execFile)(process.execPath, ["example.mjs"], { cwd, env, timeout: 100_000 });
      await expect(running).resolves.toBeDefined();
    }
  });
});

test("every link between pages leads to a file, and to a heading that it has", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)/g)].flatMap(
      ([link, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        const targetPage = target.endsWith(".md") ? target : join(target, "README.md");
        const works = existsSync(join(root, target)) && (!anchor || anchorsOf(targetPage).includes(anchor));
        return works ? [] : `${page}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
});
