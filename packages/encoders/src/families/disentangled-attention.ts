import { relativeAttention } from "@nomen/runtime";
import { dropoutAt } from "../layers/transformer-layer.js";
import { readNorm, type SelfAttention } from "./bert-network.js";
import type { GetWeight, RelativePositions, Shape } from "./family.js";

/** The table has twice as many rows. */
const spanOf = ({ buckets, farthest }: RelativePositions): number => buckets || farthest;

/**
 * The table's row for each offset of a key from its query, from `-reach` to `reach`. Near offsets have a row each,
 * and far ones share rows on a logarithmic scale.
 */
export function rowsOfOffsets(relative: RelativePositions, reach: number): number[] {
  const { buckets, farthest } = relative;
  const [span, exact] = [spanOf(relative), Math.floor(buckets / 2)];
  // In 32 bits, as PyTorch computes it, since the ceiling can turn on the last one.
  const { fround } = Math;
  const logOf = (distance: number): number => fround(Math.log(fround(distance / exact)));
  const bucketOf = (distance: number): number =>
    buckets === 0 || distance <= exact
      ? distance
      : exact + Math.ceil(fround(fround(logOf(distance) / logOf(farthest - 1)) * (exact - 1)));
  return Array.from({ length: 2 * reach + 1 }, (_, index) => {
    const offset = index - reach;
    return Math.min(Math.max(span - Math.sign(offset) * bucketOf(Math.abs(offset)), 0), 2 * span - 1);
  });
}

/** DeBERTa's attention (He et al., 2021). All layers share one table of offsets, and project it as they do the pieces. */
export function createDisentangledAttention(shape: Shape, get: GetWeight): SelfAttention {
  const { width, heads } = shape;
  const relative = shape.relativePositions!;
  const names = ["encoder.rel_embeddings.weight"];
  const table = get({ names, shape: [2 * spanOf(relative), width], depth: 0 }).parameter;
  const norm = readNorm("encoder.LayerNorm", 0, shape, get);

  return {
    run(device, input, qkv, { lengths, random, precision }) {
      // Only the rows that this batch can reach are projected.
      const rows = rowsOfOffsets(
        relative,
        lengths.reduce((a, b) => Math.max(a, b)),
      );
      const [first, last] = [rows.at(-1)!, rows[0]!];
      const ids = Int32Array.from({ length: last - first + 1 }, (_, index) => first + index);
      const embedded = device.addNorm(device.embed([{ table, ids }]), undefined, norm);
      const projected = device.dense(
        device.dropout(embedded, dropoutAt(shape.dropout, random)),
        qkv,
        precision,
      );
      const offsets = device.takeRows(
        projected,
        Int32Array.from(rows, (row) => row - first),
      );
      const dropout = dropoutAt(shape.attentionDropout, random);
      return relativeAttention(device, device.dense(input, qkv, precision), offsets, lengths, heads, dropout);
    },

    buildGraph({ op }, { dense, addNorm, lookUp, relativeAttention }, { mask, precision }) {
      const most = shape.positions;
      const length = op("Shape", [mask], { start: 1 });
      const rows = op("Slice", [
        rowsOfOffsets(relative, most),
        op("Sub", [[most], length]),
        op("Add", [[most + 1], length]),
      ]);
      const embedded = addNorm(lookUp(table, rows, 32), undefined, norm);
      const count = op("Shape", [rows]);
      const attend = relativeAttention(mask, heads, width);
      return (states, qkv) => {
        // One product serves both, or the file would hold its weight twice.
        const both = dense(op("Concat", [embedded, states], { axis: 0 }), qkv, precision);
        return attend(
          op("Slice", [both, count, op("Shape", [both], { end: 1 })]),
          op("Slice", [both, [0], count]),
        );
      };
    },
  };
}
