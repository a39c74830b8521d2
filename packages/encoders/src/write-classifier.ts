import type { DenseLayer } from "@nomen/runtime";
import type { EncoderConfig } from "./config.js";
import type { BertEncoder } from "./encoder.js";
import { HEAD_NAMES, tokenClassifierName } from "./weights.js";
import { lastingSettings, writeEncoder } from "./write-encoder.js";

/** Writes a token classifier into an empty folder. */
export function writeClassifier(
  folder: string,
  encoder: BertEncoder,
  head: DenseLayer,
  labels: readonly string[],
): Promise<void> {
  return writeEncoder(folder, encoder, {
    config: describeHead(encoder.config, labels),
    tensors: { [HEAD_NAMES.weight]: head.weight, [HEAD_NAMES.bias]: head.bias },
  });
}

/** A token classifier's `config.json`. */
export function classifierConfig(config: EncoderConfig, labels: readonly string[]): Record<string, unknown> {
  return { ...lastingSettings(config), ...describeHead(config, labels) };
}

function describeHead(config: EncoderConfig, labels: readonly string[]): Record<string, unknown> {
  return {
    architectures: [tokenClassifierName(config)],
    id2label: { ...labels },
    label2id: Object.fromEntries(labels.map((label, id) => [label, id])),
  };
}
