import { join } from "node:path";
import { writeJsonFile } from "@nomen/core/internal";
import type { DenseLayer, Parameter } from "@nomen/runtime";
import { type TensorToWrite, writeSafetensors } from "@nomen/runtime/internal";
import { CONFIG_FILE } from "./config.js";
import type { BertEncoder } from "./encoder.js";
import { WEIGHTS_FILE } from "./locate-model.js";
import { HEAD_NAMES, listWeights, storedName, tokenClassifierName } from "./weights.js";

/** These describe the checkpoint that was read, and the first may be a path on someone's machine. */
const STALE_SETTINGS = [
  "_name_or_path",
  "_num_labels",
  "num_labels",
  "torch_dtype",
  "dtype",
  "finetuning_task",
  "architectures",
  "id2label",
  "label2id",
];

/** What a head adds to an encoder's folder. */
export interface HeadFiles {
  config: Record<string, unknown>;
  tensors: readonly TensorToWrite[];
}

/** Writes an encoder into an empty folder, laid out as transformers would. */
export async function writeEncoder(folder: string, encoder: BertEncoder, head?: HeadFiles): Promise<void> {
  const { config, parameters, tokenizer } = encoder;
  await writeJsonFile(join(folder, CONFIG_FILE), {
    ...Object.fromEntries(Object.entries(config.json).filter(([key]) => !STALE_SETTINGS.includes(key))),
    library_name: "nomen",
    ...head?.config,
  });
  await tokenizer.save(folder);
  await writeSafetensors(join(folder, WEIGHTS_FILE), [
    ...listWeights(config).flatMap(({ names, shape }, i) =>
      unstack(
        parameters[i]!,
        names.map((name) => storedName(config, name)),
        shape,
      ),
    ),
    ...(head?.tensors ?? []),
  ]);
}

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
    tensors: [
      ...unstack(head.weight, [HEAD_NAMES.weight], head.weight.shape),
      ...unstack(head.bias, [HEAD_NAMES.bias], head.bias.shape),
    ],
  });
}

function unstack(parameter: Parameter, names: readonly string[], shape: readonly number[]): TensorToWrite[] {
  const size = shape.reduce((a, b) => a * b);
  return names.map((name, i) => ({
    name,
    shape,
    read: async () => (await parameter.read()).subarray(i * size, (i + 1) * size),
  }));
}
