import type { DenseLayer, Device, NormLayer, Parameter, Tensor2D } from "@nomen/runtime";
import {
  dropoutAt,
  finishTransformerLayer,
  type LayerOptions,
  type TransformerLayer,
} from "../layers/transformer-layer.js";
import type { GetWeight, Network, Shape } from "./family.js";

/** Where a weights file keeps each part of a layer, under `root` and the layer's index. */
export type LayerNames = Record<"root" | Exclude<keyof TransformerLayer, "qkv">, string> & { qkv: string[] };

/** From a layer's input, and its weights for queries, keys and values, to the mixed values. */
export interface SelfAttention {
  run(device: Device, input: Tensor2D, qkv: DenseLayer, options: LayerOptions): Tensor2D;
  buildGraph(...graph: Parameters<Network["buildGraph"]>): (states: string, qkv: DenseLayer) => string;
}

function createPlainAttention({ heads, width, attentionDropout }: Shape): SelfAttention {
  return {
    run: (device, input, qkv, { lengths, random, precision }) =>
      device.attention(
        device.dense(input, qkv, precision),
        lengths,
        heads,
        dropoutAt(attentionDropout, random),
      ),
    buildGraph(_, { dense, attention }, { mask, precision }) {
      const attend = attention(mask, heads, width);
      return (states, qkv) => attend(dense(states, qkv, precision));
    },
  };
}

export function readNorm(name: string, depth: number, shape: Shape, get: GetWeight): NormLayer {
  const read = (kind: string): Parameter =>
    get({ names: [`${name}.${kind}`], shape: [shape.width], depth }).parameter;
  return { gain: read("weight"), bias: read("bias"), epsilon: shape.normEpsilon };
}

/** The network of BERT and its descendants, which differ in names, embeddings, attention and dropout. */
export function createBertNetwork(
  parts: LayerNames,
  shape: Shape,
  get: GetWeight,
  createAttention: (shape: Shape, get: GetWeight) => SelfAttention = createPlainAttention,
): Network {
  const { width, innerWidth, firstPosition, embeddingWidth = width } = shape;
  const norm = (name: string, depth: number): NormLayer => readNorm(name, depth, shape, get);
  const lowest = (name: string, ...sizes: number[]): Parameter =>
    get({ names: [name], shape: sizes, depth: 0 }).parameter;
  const table = (name: string, entries: number): Parameter =>
    lowest(`embeddings.${name}.weight`, entries, embeddingWidth);

  const pieces = table("word_embeddings", shape.vocabularySize);
  const positions = shape.relativePositions?.areAlone
    ? undefined
    : table("position_embeddings", shape.positions);
  const segments = shape.segments ? table("token_type_embeddings", shape.segments) : undefined;
  const embeddingNorm = readNorm("embeddings.LayerNorm", 0, { ...shape, width: embeddingWidth }, get);
  const widening = embeddingWidth !== width && {
    weight: lowest("embeddings_project.weight", width, embeddingWidth),
    bias: lowest("embeddings_project.bias", width),
  };
  const attention = createAttention(shape, get);
  const layers = Array.from({ length: shape.layers }, (_, index): TransformerLayer => {
    const [root, depth] = [`${parts.root}.${index}`, index + 1];
    const dense = (names: string[], inputs: number, outputs: number): DenseLayer => {
      const named = (kind: string): string[] => names.map((name) => `${root}.${name}.${kind}`);
      const weight = get({ names: named("weight"), shape: [outputs, inputs], depth, isDense: true });
      const bias = get({ names: named("bias"), shape: [outputs], depth });
      return { weight: weight.parameter, adapter: weight.adapter, bias: bias.parameter };
    };
    return {
      qkv: dense(parts.qkv, width, width),
      attentionOutput: dense([parts.attentionOutput], width, width),
      attentionNorm: norm(`${root}.${parts.attentionNorm}`, depth),
      up: dense([parts.up], width, innerWidth),
      down: dense([parts.down], innerWidth, width),
      outputNorm: norm(`${root}.${parts.outputNorm}`, depth),
    };
  });

  return {
    embed(device, sentences, random) {
      const ids = Int32Array.from(sentences.flat());
      const places = sentences.flatMap((sentence) => sentence.map((_, place) => firstPosition + place));
      const sum = device.embed([
        { table: pieces, ids },
        ...(positions ? [{ table: positions, ids: Int32Array.from(places) }] : []),
        ...(segments ? [{ table: segments, ids: new Int32Array(ids.length) }] : []),
      ]);
      const states = device.dropout(
        device.addNorm(sum, undefined, embeddingNorm),
        dropoutAt(shape.dropout, random),
      );
      return widening ? device.dense(states, widening) : states;
    },

    layers: layers.map((layer) => (device, input, options) => {
      const attended = attention.run(device, input, layer.qkv, options);
      return finishTransformerLayer(device, layer, shape, input, attended, options);
    }),

    buildGraph(model, operations, inputs) {
      const { op } = model;
      const { dense, addNorm, lookUp } = operations;
      const { ids, mask, precision } = inputs;
      const flat = (value: string): string => op("Reshape", [value, [-1]]);
      let places = segments && lookUp(segments, op("Identity", [[0]]), 32);
      if (positions) {
        // Only real pieces are counted, so the padding may be on either side.
        const before = op("Mul", [op("CumSum", [mask, 1n], { exclusive: 1 }), mask]);
        const own = lookUp(positions, flat(op("Add", [before, BigInt(firstPosition)])), 32);
        places = places ? op("Add", [own, places]) : own;
      }
      let states = addNorm(lookUp(pieces, flat(ids), precision), places, embeddingNorm);
      if (widening) states = dense(states, widening, 32);

      const attend = attention.buildGraph(model, operations, inputs);
      for (const layer of layers) {
        const attended = attend(states, layer.qkv);
        const mixed = addNorm(dense(attended, layer.attentionOutput, precision), states, layer.attentionNorm);
        const change = dense(op("Gelu", [dense(mixed, layer.up, precision)]), layer.down, precision);
        states = addNorm(change, mixed, layer.outputNorm);
      }
      return states;
    },
  };
}
