// Trains a recogniser for incident reports with MoCL, from a news source, and runs it on unseen text.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Shows a command as a user would type it, runs it, and returns what it printed. */
function nomen(...lines) {
  console.log(`\n$ nomen ${lines.join(" \\\n    ")}\n`);
  const args = ["apps/trainer/bin/nomen.js", ...lines.join(" ").split(" ")];
  try {
    return execFileSync(process.execPath, args, {
      cwd: root,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
    });
  } catch (error) {
    // The command has said what went wrong.
    process.exit(error.status ?? 1);
  }
}

const scores = nomen(
  "train --train examples/data/incidents.conll --test examples/data/incidents-test.conll",
  "--source examples/data/news.conll --mocl",
  "--encoder distilbert-base-cased --config examples/quickstart.json --out models/incidents",
);
console.log(scores);

const { text, entities } = JSON.parse(nomen("predict --model models/incidents examples/data/unseen.txt"));
console.log(text);
console.table(entities, ["text", "type", "confidence", "start", "end"]);
if (entities.length === 0) {
  console.error("The model found no entity, so training has gone wrong.");
  process.exitCode = 1;
}
