// Trains a recogniser for incident reports with MoCL, from a news source, then finds the entities of an
// unseen text and links them to a small knowledge base.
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

console.log(nomen("kb build --entities examples/data/catalogue.jsonl --out models/catalogue.kb"));
console.log(nomen("kb embed --kb models/catalogue.kb --word-vectors distilbert-base-cased"));

const { text, entities } = JSON.parse(
  nomen("predict --model models/incidents --kb models/catalogue.kb examples/data/unseen.txt"),
);
console.log(text);
console.table(
  entities.map(({ text, type, link }) => ({
    text,
    type,
    link: link.id,
    confidence: Number(link.confidence.toFixed(2)),
    candidates: link.candidates.length,
  })),
);
if (!entities.some(({ link }) => link.id !== null)) {
  console.error("No entity was found and linked, so something has gone wrong.");
  process.exitCode = 1;
}
