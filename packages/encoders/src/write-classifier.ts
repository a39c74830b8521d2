import type { DenseLayer } from "@nomen/runtime";
import type { BertEncoder } from "./encoder.js";
import { HEAD_NAMES, tokenClassifierName } from "./weights.js";
import { writeEncoder } from "./write-encoder.js";

/** Writes a token classifier into an empty folder. */
export function writeClassifier(
  folder: string,
  encoder: BertEncoder,
  head: DenseLayer,
  labels: readonly string[],
): Promise<void> {
  return writeEncoder(folder, encoder, {
    config: {
      architectures: [tokenClassifierName(encoder.config)],
      id2label: { ...labels },
      label2id: Object.fromEntries(labels.map((label, id) => [label, id])),
    },
    tensors: { [HEAD_NAMES.weight]: head.weight, [HEAD_NAMES.bias]: head.bias },
  });
}
