import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { ROOT } from "./workspace.js";

// An encoder with random weights learns these at once, since each word decides its own tag.
const SENTENCES = ["the band sang", "band in a", "sing in the band", "the sang in", "a band sing"];
const SETTINGS = { recipe: "plain", epochs: 20, batchSize: 2, learningRate: 0.02, headLearningRate: 0.03 };
const UNSEEN = "sang in a band";

/** Trains, predicts, links, reports and serves with the `nomen` that npm installed in a folder. Throws if it cannot. */
export async function tryCommand(folder, env) {
  const write = (file, text) => writeFileSync(join(folder, file), text);
  const nomen = (line, ...more) =>
    execa(join(folder, "node_modules/.bin/nomen"), [...line.split(" "), ...more], {
      cwd: folder,
      env: { ...env, NOMEN_LINK_ENCODER: "none", NOMEN_TOKEN: undefined },
    });
  const toRows = (sentence) =>
    sentence.split(" ").map((word) => `${word}\t${word === "band" ? "B-group" : "O"}\n`);

  write("train.conll", SENTENCES.map((sentence) => toRows(sentence).join("")).join("\n"));
  write("settings.json", JSON.stringify(SETTINGS));
  write("groups.csv", "id,title\nG1,band\n");
  write("unseen.txt", UNSEEN);

  const encoder = join(ROOT, "packages/encoders/test/fixtures/bert");
  await nomen("train --train train.conll --config settings.json --threads 1 --out model --encoder", encoder);
  await nomen("kb build --entities groups.csv --out groups.kb");
  assertLinked((await nomen("predict --model model --kb groups.kb --threads 1 unseen.txt")).stdout);
  await nomen("report --gold train.conll --model model --threads 1 --out report.html");
  assert.match(readFileSync(join(folder, "report.html"), "utf8"), /<svg.*group/s);
  assertLinked(await askOnce(nomen("serve --model model --kb groups.kb --port 0 --threads 1")));
}

function assertLinked(line) {
  assert.deepEqual(
    JSON.parse(line).entities.map(({ text, type, link }) => [text, type, link.id]),
    [["band", "group", "G1"]],
  );
}

/** Has a server annotate the unseen text, and stops it. */
async function askOnce(server) {
  const { value: address } = await server.iterable().next();
  try {
    const reply = await fetch(new URL("/v1/annotate", address), { method: "POST", body: UNSEEN });
    return await reply.text();
  } finally {
    // On Windows the server is the child of a batch file, and would outlive it.
    if (process.platform === "win32") await execa("taskkill", ["/pid", String(server.pid), "/t", "/f"]);
    else server.kill();
    await server.catch(() => {});
  }
}
