// Compares our piece ids with those of Python's transformers on all of CrossNER. After a build:
//   NOMEN_DATA=DIR PYTHON=python3 node scripts/parity/pieces.js [MODEL or FOLDER…]
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadTokenizer } from "../../packages/tokenization/dist/index.js";

const MODELS = [
  "google-bert/bert-base-cased",
  "distilbert/distilbert-base-uncased",
  "FacebookAI/roberta-base",
  "FacebookAI/xlm-roberta-base",
  "dslim/bert-base-NER",
];
const DOMAINS = ["ai", "literature", "music", "politics", "science"];
const SPLITS = ["train", "dev", "test"];

/** Kinds of word that CrossNER lacks, and on which tokenizers tend to disagree. */
const AWKWARD_WORDS = [
  [
    "ΟΔΥΣΣΕΑΣ",
    "İstanbul",
    "Straße",
    "e\u0301cole",
    "Việt",
    "ǅemal",
    "ﬁnal",
    "Ｔｏｋｙｏ",
    "ｶﾀｶﾅ",
    "x²",
    "½",
    "…",
    "™",
  ],
  ["北京", "𠮷野家", "a𠀀b", "서울", "กำแพง", "दिल्ली", "القاهرة", "می\u200Cخواهم", "～", "´", "№5"],
  ["😀", "👩\u200D🔬", "❤\uFE0F", "🇫🇷", "1\uFE0F\u20E3", "a😀😀b", "\uFFFD", "\uE000", "a\u{E0041}b"],
  [
    "\u200B",
    "\uFE0F",
    "\uFEFF",
    "a\uFEFFb",
    "\u00A0",
    "a\u00A0b",
    "a\u0085b",
    "a\u00ADb",
    "a\u0000b",
    "a b",
    " ",
    "",
  ],
  ["constructor", "__proto__", "##ing", "▁a", "a▁b", "Ġa", "'S", "n't", "a".repeat(101), "ab".repeat(300)],
];

function readSentences(file) {
  const blocks = readFileSync(file, "utf8").split(/(?:\r?\n){2,}/);
  const rows = blocks.map((block) => block.split(/\r?\n/).filter(Boolean));
  return rows.filter((lines) => lines.length > 0).map((lines) => lines.map((line) => line.split("\t")[0]));
}

/** Prints what differs for one model, and returns whether nothing does. */
async function compare(reference, sentences) {
  const tokenizer = await loadTokenizer(reference.folder);
  const differences = new Set();
  const check = (what, ours, theirs) => {
    if (String(ours) !== String(theirs)) differences.add(`${what}: ours ${ours}, Python's ${theirs}`);
  };
  check("size", tokenizer.size, reference.size);
  for (const [index, { ids, owners }] of reference.sentences.entries()) {
    check("start and end", [tokenizer.startId, tokenizer.endId], [ids[0], ids.at(-1)]);
    for (const [position, word] of sentences[index].entries()) {
      const theirs = ids.filter((_, piece) => owners[piece] === position);
      // Python drops a word that has no piece; we give it the unknown id, so that it can take a tag.
      check(
        JSON.stringify(word),
        tokenizer.encodeWord(word),
        theirs.length > 0 ? theirs : reference.unknownId,
      );
    }
  }
  console.log(`${reference.model}: ${differences.size} differences`);
  for (const difference of [...differences].slice(0, 20)) console.log(`  ${difference}`);
  return differences.size === 0;
}

const data = process.env.NOMEN_DATA;
if (!data) {
  console.error("Set NOMEN_DATA to a folder that holds crossner/DOMAIN/SPLIT.txt");
  process.exit(2);
}
const corpus = DOMAINS.flatMap((domain) =>
  SPLITS.flatMap((split) => readSentences(join(data, "crossner", domain, `${split}.txt`))),
);
console.log(
  `${corpus.length} sentences, ${corpus.flat().length} words, ${AWKWARD_WORDS.flat().length} awkward words`,
);

const sentences = [...corpus, ...AWKWARD_WORDS];
const models = process.argv.length > 2 ? process.argv.slice(2) : MODELS;
const output = execFileSync(
  process.env.PYTHON || "python3",
  [fileURLToPath(new URL("pieces.py", import.meta.url))],
  {
    input: JSON.stringify({ models, sentences }),
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["pipe", "pipe", "inherit"],
  },
);
for (const line of output.trim().split("\n")) {
  if (!(await compare(JSON.parse(line), sentences))) process.exitCode = 1;
}
