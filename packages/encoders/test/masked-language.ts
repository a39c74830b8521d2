import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createRandom } from "@nomen/core";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

/** Puts a tiny checkpoint with a masked-language head, from scripts/parity/masked-language.py, in `folder`. */
export function writeMaskedModel(folder, architecture = "bert") {
  cpSync(join(FIXTURES, architecture), folder, { recursive: true });
  cpSync(join(FIXTURES, `masked-language/${architecture}.safetensors`), join(folder, "model.safetensors"));
  return folder;
}

/** Masked blocks, with transformers' loss and its gradient for the piece embeddings. */
export function maskedAnswers(architecture) {
  return JSON.parse(readFileSync(join(FIXTURES, `masked-language/${architecture}.json`), "utf8"));
}

/** Sentences in the tiny BERT's pieces. 250 of them make four passages. */
export function rawLines(count = 250) {
  const random = createRandom("raw lines");
  const letter = () => "abcd"[random.below(4)];
  return Array.from({ length: count }, () => `${letter()} band sang in ${letter()} .`);
}
