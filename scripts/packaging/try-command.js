import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./programs.js";
import { ROOT } from "./workspace.js";

// An encoder with random weights learns these at once, since each word decides its own tag.
const SENTENCES = ["the band sang", "band in a", "sing in the band", "the sang in", "a band sing"];
const SETTINGS = { recipe: "plain", epochs: 20, batchSize: 2, learningRate: 0.02, headLearningRate: 0.03 };

/** Trains, predicts, links and reports with the `nomen` that npm installed in a folder. Throws if it cannot. */
export async function tryCommand(folder, env = process.env) {
  const write = (file, text) => writeFileSync(join(folder, file), text);
  const nomen = (line, ...more) =>
    run(join(folder, "node_modules/.bin/nomen"), [...line.split(" "), ...more], { cwd: folder, env });
  const toRows = (sentence) =>
    sentence.split(" ").map((word) => `${word}\t${word === "band" ? "B-group" : "O"}\n`);

  write("train.conll", SENTENCES.map((sentence) => toRows(sentence).join("")).join("\n"));
  write("settings.json", JSON.stringify(SETTINGS));
  write("groups.csv", "id,title\nG1,band\n");
  write("unseen.txt", "sang in a band");

  const encoder = join(ROOT, "packages/encoders/test/fixtures/bert");
  await nomen("train --train train.conll --config settings.json --threads 1 --out model --encoder", encoder);
  await nomen("kb build --entities groups.csv --out groups.kb");
  const { entities } = JSON.parse(await nomen("predict --model model --kb groups.kb --threads 1 unseen.txt"));
  assert.deepEqual(
    entities.map(({ text, type, link }) => [text, type, link.id]),
    [["band", "group", "G1"]],
  );
  await nomen("report --gold train.conll --model model --threads 1 --out report.html");
  assert.match(readFileSync(join(folder, "report.html"), "utf8"), /<svg.*group/s);
}
