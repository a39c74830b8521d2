import { join } from "node:path";
import { InputError, type TypedSpan } from "@nomen/core";
import type { Encoder } from "@nomen/encoders";
import {
  type DenseLayer,
  SafetensorsFile,
  type Scalar,
  type Tensor2D,
  writeSafetensors,
} from "@nomen/runtime";
import { spansByLevel, spansToTags } from "@nomen/tokenization";
import * as tf from "@tensorflow/tfjs-core";
import type { Domain } from "../../data/domains.js";
import { disposeAll, disposeOnError } from "../../dispose.js";
import { type Classifier, copyRows, createLayer, inheritedTags, parametersOf } from "../classifier.js";
import type { Source } from "../head.js";
import type { Example } from "./model.js";
import { tagLoss } from "./partial-labels.js";
import { bioTags } from "./tags.js";

// Nested entities are tagged level by level (Ju, Miwa and Ananiadou, 2018). Each level below the outermost has a
// layer of its own, which tags only the words inside an entity of the level above.

export const INNER_FILE = "inner.safetensors";
export const MOST_LEVELS = 4;

/** How many levels the domain's entities have. */
export function countLevels({ sentences }: Domain): number {
  const deepest = sentences.reduce((most, { entities }) => Math.max(most, spansByLevel(entities).length), 1);
  return Math.min(deepest, MOST_LEVELS);
}

/** The summed loss of the inner levels. `states` are those of the domain's words, each of which weighs `share`. */
export function innerLoss(
  { device }: Encoder,
  layers: readonly DenseLayer[],
  { domain, states, share }: { domain: Domain; states: Tensor2D; share: number },
  examples: readonly Example[],
): Scalar {
  const tags = bioTags(domain.types);
  const own = examples.filter((example) => example.domain === domain);
  const losses = layers.map((layer, above) => {
    const weights: number[] = [];
    const tagged = own.map((example) => {
      const { words, entities } = example.sentence;
      const levels = spansByLevel(entities);
      const tagsOf = (spans: readonly TypedSpan[] = []): string[] =>
        spansToTags(spans, words.length).slice(0, example.labels.length);
      // One word has no room for another entity, and an O there would count against that name inside longer ones.
      const holders = levels[above]?.filter(({ start, end }) => end - start > 1);
      weights.push(...tagsOf(holders).map((tag) => (tag === "O" ? 0 : share)));
      return { ...example, labels: tagsOf(levels[above + 1]).map((tag) => tags.indexOf(tag)) };
    });
    const labels = tagged.flatMap((example) => example.labels);
    const targets = { domain, labels, weights: Float32Array.from(weights) };
    return tagLoss(device, device.dense(states, layer), targets, tagged);
  });
  return losses.reduce((sum, loss) => tf.add(sum, loss));
}

export function writeInnerLayers(folder: string, layers: readonly DenseLayer[]): Promise<void> {
  return writeSafetensors(
    join(folder, INNER_FILE),
    parametersOf(...layers).map((each, i) => ({
      name: String(i),
      shape: each.shape,
      read: () => each.read(),
    })),
  );
}

export async function readInnerLayers(
  folder: string,
  encoder: Encoder,
  levels: number,
  tags: number,
): Promise<DenseLayer[]> {
  if (levels === 1) return [];
  const file = await SafetensorsFile.open(join(folder, INNER_FILE));
  const layers = Array.from({ length: levels - 1 }, () => createLayer(encoder, tags));
  return disposeOnError(parametersOf(...layers), async () => {
    for (const [i, parameter] of parametersOf(...layers).entries()) {
      if (String(file.shapeOf(String(i))) !== String(parameter.shape)) {
        throw new InputError("DAMAGED_MODEL", "is damaged: it does not fit the model's tags", {
          file: file.path,
        });
      }
      const values = await parameter.read();
      await file.readInto(String(i), values);
      parameter.write(values);
    }
    return layers;
  }).finally(() => file.close());
}

/** Each level starts as the outermost does, unless the model that training goes on from has that level too. */
export async function inheritInnerLayers(
  layers: readonly DenseLayer[],
  { encoder, head, tags }: Classifier,
  start: Source,
): Promise<void> {
  const known = inheritedTags(start);
  const learnt = await readInnerLayers(start.folder, encoder, start.levels ?? 1, known.length);
  for (const [level, layer] of layers.entries()) {
    await copyRows(head, layer, [...tags.keys()]);
    if (learnt[level])
      await copyRows(
        learnt[level],
        layer,
        tags.map((tag) => known.indexOf(tag)),
      );
  }
  disposeAll(parametersOf(...learnt));
}
