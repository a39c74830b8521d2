import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createRandom, type LabelledSentence, type TypedSpan } from "@nomen/core";
import { CONFIG_FILE, listWeights, readConfig, storedName, WEIGHTS_FILE } from "@nomen/encoders";
import { writeJsonFile } from "@nomen/io";
import { writeSafetensors } from "@nomen/runtime";
import { spansToTags } from "@nomen/tokenization";

// Stand-ins for bert-base-cased and CrossNER music, which cost the same to compute with and need no network.

const BERT_BASE_CASED = {
  model_type: "bert",
  num_hidden_layers: 12,
  hidden_size: 768,
  num_attention_heads: 12,
  intermediate_size: 3072,
  vocab_size: 28_996,
  max_position_embeddings: 512,
};
const SPECIAL_PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##s"];
const WORDS = BERT_BASE_CASED.vocab_size - SPECIAL_PIECES.length;
const TYPES = 13;

/** `shape` makes it another size. With fewer pieces, it would not know all the random words. */
export async function writeRandomEncoder(
  folder: string,
  shape: Partial<typeof BERT_BASE_CASED> = {},
): Promise<void> {
  const json = { ...BERT_BASE_CASED, ...shape };
  await mkdir(folder);
  await writeJsonFile(join(folder, CONFIG_FILE), json);
  await writeJsonFile(join(folder, "tokenizer_config.json"), { do_lower_case: false });
  const words = Array.from({ length: json.vocab_size - SPECIAL_PIECES.length }, (_, index) => `w${index}`);
  await writeFile(join(folder, "vocab.txt"), `${[...SPECIAL_PIECES, ...words].join("\n")}\n`);

  const random = createRandom("weights");
  // A prime length, so that repeating it never repeats a row.
  const noise = Float32Array.from({ length: 1_000_003 }, () => 0.02 * random.normal());
  const config = await readConfig(folder);
  const tensors = listWeights(config).flatMap(({ names, shape }) =>
    names.map((name) => ({
      name: storedName(config, name),
      shape,
      async read(): Promise<Float32Array> {
        const values = new Float32Array(shape.reduce((a, b) => a * b));
        if (name.endsWith("LayerNorm.weight")) return values.fill(1);
        const start = random.below(noise.length);
        for (let i = 0; i < values.length; i++) values[i] = noise[(start + i) % noise.length]!;
        return values;
      },
    })),
  );
  await writeSafetensors(join(folder, WEIGHTS_FILE), tensors);
}

/** About 39 words and 49 pieces each, as in music, and as varied in length: the peer pays for padding. */
export function randomSentences(count: number, seed: string): LabelledSentence[] {
  const random = createRandom(seed);
  return Array.from({ length: count }, () => {
    const length = Math.min(84, Math.round(37.3 * Math.exp(0.3 * random.normal())));
    const words = Array.from({ length }, () => `w${random.below(WORDS)}${random.next() < 0.2 ? "s" : ""}`);
    const entities: TypedSpan[] = [];
    for (let start = random.below(6); start + 2 <= length; start += 6) {
      entities.push({ start, end: start + 2, type: `type${random.below(TYPES)}` });
    }
    return { words, entities };
  });
}

/** As the peers read a sentence. */
export function toColumns({ words, entities }: LabelledSentence): string {
  return spansToTags(entities, words.length)
    .map((tag, i) => `${words[i]}\t${tag}\n`)
    .join("");
}
