import * as tf from "@tensorflow/tfjs-core";
import type { Device } from "../device.js";
import type { Dropout } from "../operations.js";
import { isActive } from "./noise.js";

/** Makes a padded key's attention weight exactly zero, and is finite so that no gradient becomes NaN. */
const PADDING_SCORE = -1e9;

/** What a run of sentences may have for each head once padded: as many scores as one full window has. */
const MOST_SCORES = 512 ** 2;
/** Each head of each sentence is a product of its own, and WebGPU takes 65,535 in one launch. */
const MOST_SENTENCES = 1024;

/**
 * DeBERTa's disentangled attention: as `attention`, with the score (qᵢ·kⱼ + qᵢ·Kⱼ₋ᵢ + Qⱼ₋ᵢ·kⱼ) / √(3 · head size).
 * `offsets` holds Q and K as `qkv` holds q and k, with a row for each offset from minus the longest length to plus it.
 */
export function relativeAttention(
  device: Device,
  qkv: tf.Tensor2D,
  offsets: tf.Tensor2D,
  lengths: readonly number[],
  heads: number,
  dropout?: Dropout,
): tf.Tensor2D {
  const longest = lengths.reduce((a, b) => Math.max(a, b));
  if (String(offsets.shape) !== String([2 * longest + 1, qkv.shape[1]])) {
    throw new RangeError(
      `offsets of [${offsets.shape}] do not fit [${qkv.shape}] in sentences of up to ${longest}`,
    );
  }
  if (device.relativeAttention) return device.relativeAttention(qkv, offsets, lengths, heads, dropout);

  const results = cutIntoRuns(lengths).map((run) => attendPadded(device, qkv, offsets, run, heads, dropout));
  return results.length === 1 ? results[0]! : tf.concat(results);
}

/** Consecutive sentences, the first of which starts at the row `top`. */
interface Run {
  top: number;
  lengths: number[];
  longest: number;
}

/** Padded as one, a long sentence among many short ones would take gigabytes. */
function cutIntoRuns(lengths: readonly number[]): Run[] {
  const runs: Run[] = [];
  let top = 0;
  for (const length of lengths) {
    const last = runs.at(-1);
    const [count, longest] = [(last?.lengths.length ?? 0) + 1, Math.max(last?.longest ?? 0, length)];
    if (last && count <= MOST_SENTENCES && count * longest ** 2 <= MOST_SCORES) {
      last.lengths.push(length);
      last.longest = longest;
    } else {
      runs.push({ top, lengths: [length], longest: length });
    }
    top += length;
  }
  return runs;
}

/** The specification, in operations that every device has. It pads, so that one call serves a whole run. */
function attendPadded(
  device: Device,
  qkv: tf.Tensor2D,
  offsets: tf.Tensor2D,
  { top, lengths, longest }: Run,
  heads: number,
  dropout?: Dropout,
): tf.Tensor2D {
  const [count, length, size] = [lengths.length, Math.max(2, longest), qkv.shape[1] / 3 / heads];
  const reach = (offsets.shape[0] - 1) / 2;
  const packedRows = new Int32Array(count * length);
  const paddedRows = new Int32Array(lengths.reduce((a, b) => a + b));
  const padding = new Float32Array(count * length).fill(PADDING_SCORE);
  let packed = 0;
  for (const [sentence, own] of lengths.entries()) {
    for (let padded = sentence * length; padded < sentence * length + own; padded++) {
      packedRows[padded] = top + packed;
      paddedRows[packed++] = padded;
      padding[padded] = 0;
    }
  }

  /** Queries, keys and values, each `[heads, rows, size]`. */
  const byHead = (x: tf.Tensor2D, rows: Int32Array): [tf.Tensor, tf.Tensor, tf.Tensor] => {
    const parts = tf.transpose(tf.reshape(device.takeRows(x, rows), [-1, 3 * heads, size]), [1, 0, 2]);
    return tf.split(parts, 3) as [tf.Tensor, tf.Tensor, tf.Tensor];
  };
  const offsetRows = (direction: number): Int32Array =>
    Int32Array.from({ length: 2 * length }, (_, i) =>
      Math.min(Math.max(reach + direction * (i - length), 0), 2 * reach),
    );
  const bySentence = (x: tf.Tensor): tf.Tensor => tf.reshape(x, [heads * count, length, -1]);
  /** Rows that are read one shorter each shift by one more, which brings offset j − i to (i, j). */
  const toPairs = (scores: tf.Tensor): tf.Tensor => {
    const [, shifted] = tf.split(
      tf.reshape(scores, [heads * count, -1]),
      [length, length * (2 * length - 1)],
      1,
    );
    return tf.split(bySentence(shifted!), [length, length - 1], 2)[0]!;
  };

  const [q, k, v] = byHead(qkv, packedRows);
  const ofQueries = toPairs(tf.matMul(q, byHead(offsets, offsetRows(1))[1], false, true));
  const ofKeys = toPairs(tf.matMul(k, byHead(offsets, offsetRows(-1))[0], false, true));
  const ofContents = tf.matMul(bySentence(q), bySentence(k), false, true);
  const scores = tf.mul(
    tf.add(tf.add(ofContents, ofQueries), tf.transpose(ofKeys, [0, 2, 1])),
    (3 * size) ** -0.5,
  );
  let weights = tf.softmax(
    tf.add(tf.reshape(scores, [heads, count, length, length]), tf.tensor(padding, [count, 1, length])),
  );
  if (isActive(dropout)) weights = tf.mul(weights, drawMask(device, lengths, heads, length, dropout));
  const mixed = tf.reshape(tf.matMul(bySentence(weights), bySentence(v)), [heads, count * length, size]);
  return device.takeRows(tf.reshape(tf.transpose(mixed, [1, 0, 2]), [count * length, -1]), paddedRows);
}

/** `[heads, sentences, padded, padded]`, drawn as `attention` draws its masks. */
function drawMask(
  device: Device,
  lengths: readonly number[],
  heads: number,
  padded: number,
  dropout: Dropout,
): tf.Tensor {
  return device.constant(() => {
    const masks = lengths.map((length) => {
      const mask = device.dropout(tf.fill([heads * length, length], 1), dropout);
      const after: [number, number] = [0, padded - length];
      return tf.pad(tf.reshape(mask, [heads, 1, length, length]), [[0, 0], [0, 0], after, after]);
    });
    return tf.concat(masks, 1);
  });
}
