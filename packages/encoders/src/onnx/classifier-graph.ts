import type { DenseLayer, Precision } from "@nomen/runtime";
import { type ModelBuilder, onnxLayers } from "@nomen/runtime/internal";
import type { BertEncoder } from "../encoder.js";

export interface GraphSource {
  encoder: BertEncoder;
  head: DenseLayer;
  /** The file that the weights came from. */
  file: string;
}

/** `BertEncoder.encode` and a head over a padded batch, with the inputs and output that transformers.js names. */
export function buildClassifierGraph(
  model: ModelBuilder,
  { encoder: { config, weights }, head, file }: GraphSource,
  precision: Precision,
): void {
  const { op } = model;
  const { dense, addNorm, attention, lookUp } = onnxLayers(model, file);
  const shape = ["batch_size", "sequence_length"];
  const ids = model.input({ name: "input_ids", type: "int64", shape });
  const mask = model.input({ name: "attention_mask", type: "int64", shape });
  const flat = (value: string): string => op("Reshape", [value, [-1]]);

  // Only real pieces are counted, so the padding may be on either side.
  const before = op("Mul", [op("CumSum", [mask, 1n], { exclusive: 1 }), mask]);
  const { pieces, positions, segments, norm } = weights.embeddings;
  let places = lookUp(positions, flat(op("Add", [before, BigInt(config.firstPosition)])), 32);
  if (segments) places = op("Add", [places, lookUp(segments, op("Identity", [[0]]), 32)]);
  let states = addNorm(lookUp(pieces, flat(ids), precision), places, norm);

  const attend = attention(mask, config.heads, config.width);
  for (const block of weights.blocks) {
    const attended = attend(dense(states, block.qkv, precision));
    const mixed = addNorm(dense(attended, block.attentionOutput, precision), states, block.attentionNorm);
    const change = dense(op("Gelu", [dense(mixed, block.up, precision)]), block.down, precision);
    states = addNorm(change, mixed, block.outputNorm);
  }

  const tags = head.weight.shape[0]!;
  const logits = op("Reshape", [
    dense(states, head, 32),
    op("Concat", [op("Shape", [ids]), [tags]], { axis: 0 }),
  ]);
  model.output(logits, { name: "logits", type: "float32", shape: [...shape, tags] });
}
