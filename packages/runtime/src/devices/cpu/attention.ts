import { reshape, type Tensor, type Tensor2D } from "@tensorflow/tfjs-core";
import type { Dropout } from "../../operations.js";
import { drawMaskStart, isActive } from "../noise.js";
import type { CpuContext } from "./context.js";
import { attentionGraph } from "./graphs.js";
import { takeRows } from "./rows.js";
import type { Columns, HeadGroup } from "./threads/attention-task.js";

/** A task has enough scores to be worth a call, and few enough to stay in the cache. */
const [MIN_SCORES, MAX_SCORES] = [2 ** 12, 2 ** 15];
/** It does not follow the threads, because a head's neighbours can change the last bit of its sums. */
const WANTED_TASKS = 16;

export function attention(
  context: CpuContext,
  qkv: Tensor2D,
  lengths: readonly number[],
  heads: number,
  dropout?: Dropout,
): Tensor2D {
  return attend(context, [qkv], lengths, heads, dropout);
}

/**
 * A sentence of n pieces needs the keys of 2n offsets and the queries of 2n. Each piece's row carries two of either,
 * so the tasks find them where they find the pieces, and no two tasks write one gradient.
 */
export function relativeAttention(
  context: CpuContext,
  qkv: Tensor2D,
  offsets: Tensor2D,
  lengths: readonly number[],
  heads: number,
  dropout?: Dropout,
): Tensor2D {
  const [zero, width] = [(offsets.shape[0] - 1) / 2, offsets.shape[1] / 3];
  const queryOf = (offset: number): number => 3 * (zero + offset);
  const keyOf = (offset: number): number => queryOf(offset) + 1;
  const rows = lengths.flatMap((length) =>
    Array.from({ length }, (_, i) => [keyOf(i - length), keyOf(i), queryOf(length - i), queryOf(-i)]).flat(),
  );
  const carried = takeRows(context, reshape(offsets, [-1, width]), Int32Array.from(rows));
  return attend(context, [qkv, reshape(carried, [-1, 4 * width])], lengths, heads, dropout);
}

/** One job for the whole batch, whose tasks are some heads of one sentence, so no time goes on padding. */
function attend(
  { backend, tape, pool, noise }: CpuContext,
  operands: Tensor2D[],
  lengths: readonly number[],
  heads: number,
  dropout?: Dropout,
): Tensor2D {
  const qkv = operands[0]!;
  const [rows, width] = [qkv.shape[0], qkv.shape[1] / 3];
  const headSize = width / heads;
  if (!Number.isInteger(headSize) || lengths.reduce((a, b) => a + b, 0) !== rows) {
    throw new RangeError(
      `[${qkv.shape}] is not ${heads} heads for sentences of ${lengths.join(", ")} pieces`,
    );
  }
  const isMasked = isActive(dropout);
  const groups = groupHeads(lengths, heads, dropout);
  const mostRows = groups.reduce((most, [, length, , count]) => Math.max(most, length * count), 0);

  /** Queries, keys and values, the offsets' four parts, or the one matrix of a result. */
  const columnsOf = (tensor: Tensor): Columns[] =>
    Array.from({ length: tensor.shape[1]! / width }, (_, part) => [
      backend.address(tensor) + 4 * part * width,
      4 * tensor.shape[1]!,
    ]);

  const run = (from: Tensor[], to: Tensor[], isBackward: boolean): void => {
    const [inputs, outputs] = [from.flatMap(columnsOf), to.flatMap(columnsOf)];
    // The noise may have moved since the forward pass.
    const masks = isMasked && noise.get(dropout.rate, heads * Math.max(1, ...lengths) ** 2).byteOffset;
    const placed = groups.map((group) => group.with(4, masks ? masks + group[4] : 0) as HeadGroup);
    pool.run(
      "attend",
      {
        graph: attentionGraph(headSize, { isMasked, isBackward, isRelative: operands.length > 1 }),
        inputs,
        outputs,
        headSize,
        groups: placed,
      },
      {
        count: groups.length,
        bytes: 8 * qkv.size,
        scratchBytes: 4 * (inputs.length + outputs.length) * mostRows * headSize,
        label: isBackward ? "attentionBackward" : "attention",
      },
    );
  };

  const backward = (dy: Tensor2D, inputs: Tensor[]): Tensor[] => {
    const gradients = inputs.map(({ shape }) => backend.empty(shape));
    run([dy, ...inputs], gradients, true);
    return gradients;
  };

  return tape.record(operands, false, () => {
    const value = backend.empty([rows, width]);
    run(operands, [value], false);
    return { value, saved: operands, backward };
  });
}

/** The largest first, so that no thread starts one last. Each mask is given as an offset into the noise. */
function groupHeads(lengths: readonly number[], heads: number, dropout?: Dropout): HeadGroup[] {
  const groups: HeadGroup[] = [];
  const fairShare = Math.ceil((heads * lengths.length) / WANTED_TASKS);
  let firstRow = 0;
  for (const length of lengths) {
    const maskStart = isActive(dropout) ? drawMaskStart(dropout) : 0;
    const most = Math.max(
      Math.ceil(MIN_SCORES / length ** 2),
      Math.min(fairShare, Math.floor(MAX_SCORES / length ** 2)),
    );
    const size = Math.ceil(heads / Math.ceil(heads / most));
    for (let head = 0; head < heads && length > 0; head += size) {
      groups.push([
        firstRow,
        length,
        head,
        Math.min(size, heads - head),
        4 * (maskStart + head * length ** 2),
      ]);
    }
    firstRow += length;
  }
  return groups.sort((a, b) => b[1] ** 2 * b[3] - a[1] ** 2 * a[3]);
}
