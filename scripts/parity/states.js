// Compares our hidden states with those of Python's transformers on 20 sentences of CrossNER. After a build:
//   NOMEN_DATA=DIR PYTHON=python3 node scripts/parity/states.js [MODEL…]
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { readDocuments } from "../../packages/datasets/dist/index.js";
import { loadEncoder } from "../../packages/encoders/dist/index.js";

const MODELS = [
  "google-bert/bert-base-cased",
  "distilbert/distilbert-base-uncased",
  "FacebookAI/roberta-base",
  "FacebookAI/xlm-roberta-base",
];
const DOMAINS = ["ai", "literature", "music", "politics", "science"];
const SPLITS = ["train", "dev", "test"];
const SENTENCES = 20;
const TOLERANCE = 1e-3;

async function readSentences(file) {
  const documents = await readDocuments(file);
  return documents.flatMap(({ text, words, sentences }) =>
    sentences.map((sentence) =>
      words
        .filter(({ start, end }) => start >= sentence.start && end <= sentence.end)
        .map(({ start, end }) => text.slice(start, end)),
    ),
  );
}

/** Evenly spaced by length, from the shortest to the longest. */
function sample(corpus) {
  const sorted = corpus.toSorted((a, b) => a.length - b.length);
  const step = (sorted.length - 1) / (SENTENCES - 1);
  return Array.from({ length: SENTENCES }, (_, index) => sorted[Math.round(index * step)]);
}

/** Python encodes each sentence alone, and we encode them as one packed batch. */
async function largestDifference({ folder, sentences }) {
  const encoder = await loadEncoder(folder);
  const states = encoder.device.run(() => encoder.encode(sentences.map(({ ids }) => ids)));
  const ours = await states.data();
  states.dispose();
  encoder.dispose();

  const bytes = Buffer.concat(sentences.map((sentence) => Buffer.from(sentence.states, "base64")));
  if (bytes.length !== ours.byteLength) return Infinity;
  return ours.reduce((most, value, i) => Math.max(most, Math.abs(value - bytes.readFloatLE(4 * i))), 0);
}

const data = process.env.NOMEN_DATA;
if (!data) {
  console.error("Set NOMEN_DATA to a folder that holds crossner/DOMAIN/SPLIT.txt");
  process.exit(2);
}
const files = DOMAINS.flatMap((domain) => SPLITS.map((split) => `${data}/crossner/${domain}/${split}.txt`));
const sentences = sample((await Promise.all(files.map(readSentences))).flat());
console.log(`${sentences.length} sentences of ${sentences[0].length} to ${sentences.at(-1).length} words`);

const models = process.argv.length > 2 ? process.argv.slice(2) : MODELS;
const output = execFileSync(
  process.env.PYTHON || "python3",
  [fileURLToPath(new URL("states.py", import.meta.url))],
  {
    input: JSON.stringify({ models, sentences }),
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["pipe", "pipe", "inherit"],
  },
);
for (const line of output.trim().split("\n")) {
  const reference = JSON.parse(line);
  const difference = await largestDifference(reference);
  console.log(`${reference.model}: largest difference ${difference.toExponential(1)}`);
  // Written so that NaN fails too.
  if (!(difference <= TOLERANCE)) process.exitCode = 1;
}
