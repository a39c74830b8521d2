// How well our words and sentences fit CrossNER's dev sets, once their tokens are joined into ordinary text.
// After a build: NOMEN_DATA=DIR node packages/tokenization/scripts/word-edges.js
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { splitSentences, splitWords, tagsToSpans } from "../dist/index.js";

const DOMAINS = ["ai", "literature", "music", "politics", "science"];
const JOINS_PREVIOUS = /^(?:[.,;:!?%)\]/']|'s|n't|-\p{L}.*)$/u;
const JOINS_NEXT = /^[([$/]$/;

function detokenise(tokens) {
  let text = "";
  const offsets = tokens.map((token, index) => {
    if (index > 0 && !JOINS_PREVIOUS.test(token) && !JOINS_NEXT.test(tokens[index - 1])) text += " ";
    text += token;
    return { start: text.length - token.length, end: text.length };
  });
  return { text, offsets };
}

const tallies = new Map();
function count(what, holds) {
  const [passed, total] = tallies.get(what) ?? [0, 0];
  tallies.set(what, [passed + Number(holds), total + 1]);
}

if (!process.env.NOMEN_DATA) throw new Error("Set NOMEN_DATA to a folder that holds crossner/DOMAIN/dev.txt");
for (const domain of DOMAINS) {
  const file = readFileSync(join(process.env.NOMEN_DATA, "crossner", domain, "dev.txt"), "utf8");
  for (const block of file.trim().split(/\n{2,}/)) {
    const rows = block.split("\n").map((line) => line.split("\t"));
    const { text, offsets } = detokenise(rows.map(([token]) => token));
    const endByStart = new Map(splitWords(text).map(({ start, end }) => [start, end]));
    const ends = new Set(endByStart.values());
    const sentences = splitSentences(text);

    for (const { start, end } of offsets) count("tokens found as one word", endByStart.get(start) === end);
    count("sentences left whole", sentences.length === 1);
    for (const entity of tagsToSpans(rows.map(([, tag]) => tag))) {
      const [start, end] = [offsets[entity.start].start, offsets[entity.end - 1].end];
      count("entity edges on a word edge", endByStart.has(start));
      count("entity edges on a word edge", ends.has(end));
      count(
        "entities inside one sentence",
        sentences.some((sentence) => sentence.start <= start && end <= sentence.end),
      );
    }
  }
}
for (const [what, [passed, total]] of tallies) {
  process.stdout.write(`${what}: ${passed} of ${total} (${((100 * passed) / total).toFixed(2)}%)\n`);
}
