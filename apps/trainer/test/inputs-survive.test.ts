import { spawnSync } from "node:child_process";
import { closeSync, cpSync, mkdirSync, openSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildKnowledgeBase } from "@nomen/knowledge";
import { expect, test } from "vitest";
import { corpus } from "../../../packages/recognition/test/corpus.js";
import { COMMANDS, createProgram } from "../dist/program.js";
import { COMMAND, createWorkplace, toLines } from "./command.js";

const { at, write, run } = await createWorkplace();
for (const folder of ["texts", "linker", "vectors", "data/twitter"])
  mkdirSync(at(folder), { recursive: true });
for (const name of [
  "in.jsonl",
  "dev.jsonl",
  "more.jsonl",
  "gold.html",
  "found.html",
  "texts/a.jsonl",
  "model/in.jsonl",
])
  write(name, toLines(corpus(4)));
for (const name of ["settings.json", "linker/nomen.json", "dump.xml", "a.ann", "data/twitter/train.txt"])
  write(name, "{}");
write("a.txt", "the nile");
write("things.csv", "id,title\n1,Nile\n");
write("empty.txt", "\n");
cpSync(at("model"), at("start"), { recursive: true });
cpSync(new URL("../../../packages/datasets/test/stored/v1.nomen", import.meta.url), at("p.nomen"));
symlinkSync("in.jsonl", at("link.jsonl"));
symlinkSync("../more.jsonl", at("texts/b.jsonl"));
await buildKnowledgeBase(at("things.kb"), [{ id: "1", title: "Nile" }]);

const snapshot = () =>
  readdirSync(at("."), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [parentPath, name, readFileSync(join(parentPath, name), "base64")]);
const before = snapshot();

/** Each input is marked with @. */
const WRITERS = {
  train: [
    "--train @train.txt --dev @dev.jsonl --test @test.txt --source @in.jsonl --encoder @encoder --config @settings.json",
    "--train train.txt --from @start",
  ],
  predict: [
    "@in.jsonl @texts --model @model --kb @things.kb --linker @linker --word-vectors @vectors --rules @dev.jsonl",
  ],
  prelabel: ["@in.jsonl --endpoint none --model large --examples @train.txt --guidelines @settings.json"],
  report: ["--gold @gold.html --predicted @found.html --model @model"],
  "data convert": ["@in.jsonl @dev.jsonl"],
  "data split": ["@in.jsonl @texts"],
  adapt: ["@in.jsonl @texts --encoder @encoder"],
  pretrain: ["@in.jsonl @texts --encoder @encoder --type-names @settings.json"],
  distill: ["--model @model --raw @in.jsonl --train @train.txt --dev @dev.jsonl --encoder @encoder"],
  export: ["--model @model"],
  "kb build": ["--entities @things.csv", "--wikipedia @dump.xml", "--eurovoc @dump.xml", "--aida @data"],
  "link train": ["--kb @things.kb --train @in.jsonl --dev @dev.jsonl --from @linker --config @settings.json"],
  "eurlex cite": ["@in.jsonl @texts"],
  "eurlex fetch": [],
  "eurlex build": ["@texts @in.jsonl --eurovoc @dump.xml"],
  "reproduce mocl": ["--data @data --adapted @texts --encoder @encoder"],
  "reproduce aida": ["--data @data --word-vectors @vectors"],
  "reproduce lists": ["--data @data"],
  "reproduce eurlex": ["--data @data --word-vectors @vectors"],
};

const attempts = Object.entries(WRITERS).flatMap(([command, lines]) =>
  lines.flatMap((line) =>
    [...line.matchAll(/@(\S+)/g)].map(([, input]) => `${command} ${line.replaceAll("@", "")} --out ${input}`),
  ),
);

function expectRefusal({ code, stderr }, cause) {
  expect([code, stderr]).toEqual([2, expect.stringMatching(cause)]);
  expect(snapshot()).toEqual(before);
}

test("every command that has --out is tried", async () => {
  const writers = [];
  for (const path of Object.keys(COMMANDS)) {
    const words = path.split(" ");
    const find = (parent, word) => parent.commands.find((command) => command.name() === word);
    const { options } = words.reduce(find, await createProgram(words, {}));
    if (options.some(({ long }) => long === "--out")) writers.push(path);
  }
  expect(writers.sort()).toEqual(Object.keys(WRITERS).sort());
});

test.each(attempts)("nomen %s leaves its inputs as they are", async (args) => {
  // In this process, since starting some fifty others would take a minute.
  process.chdir(at("."));
  const program = await createProgram(args.split(" "), {});
  await expect(program.parseAsync(args.split(" "), { from: "user" })).rejects.toThrow(/is an input too/);
  expect(snapshot()).toEqual(before);
});

test.each([
  "data convert in.jsonl",
  "predict --model model in.jsonl",
  "report --gold in.jsonl --model model",
])("nomen %s does not replace a labelling project", async (line) => {
  const args = [...line.split(" "), "--out", "p.nomen"];
  process.chdir(at("."));
  const program = await createProgram(args, {});
  await expect(program.parseAsync(args, { from: "user" })).rejects.toThrow(/is a labelling project/);
  expect(snapshot()).toEqual(before);
});

test.each([
  ["predict --model model in.jsonl --out model/config.json", /as a file of model/],
  ["data convert in.jsonl --out link.jsonl", /is an input too/],
  ["data convert link.jsonl --out texts/../in.jsonl", /is an input too/],
  ["predict --model model texts --out more.jsonl", /as a file of texts/],
  ["data convert a.ann --out a.txt", /is an input too/],
  ["data convert twitter --out data/twitter/train.txt", /is an input too/],
  ["train --train model/in.jsonl --encoder encoder --out model", /holds the input model.in\.jsonl/],
  ["predict --model model empty.txt --out in.jsonl", /is empty/],
  ["predict --model model --out in.jsonl", /is empty/],
  ["data convert - --out in.jsonl", /is empty/],
  ["kb build --entities empty.txt --out things.kb", /empty|no entit/],
])("nomen %s changes nothing", async (args, cause) => {
  const env = { HF_HUB_OFFLINE: "1", SETS: at("data"), NOMEN_DATA: "$SETS" };
  expectRefusal(await run(args, { env }), cause);
});

test.each([
  ["stdin", ["-", "--out", "in.jsonl"], (file) => [file, "ignore", "pipe"]],
  ["stdout", ["in.jsonl"], (file) => ["ignore", file, "pipe"]],
])("a file that the shell gives as %s is known", (_, args, stdio) => {
  const file = openSync(at("in.jsonl"), "a+");
  const options = { cwd: at("."), stdio: stdio(file), encoding: "utf8" };
  const { status, stderr } = spawnSync(process.execPath, [COMMAND, "data", "convert", ...args], options);
  closeSync(file);
  expectRefusal({ code: status, stderr }, /is an input too/);
});
