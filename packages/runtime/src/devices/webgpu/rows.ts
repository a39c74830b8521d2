import type * as tf from "@tensorflow/tfjs-core";
import type { Lookup } from "../../operations.js";
import { checkRows } from "../check-rows.js";
import type { GpuBackend } from "./backend.js";
import type { GpuContext } from "./context.js";
import { elementOf, forWeights, scaleOf } from "./halves.js";
import { elementKernel } from "./kernel.js";
import type { GpuParameter } from "./parameter.js";

const gatherFrom = forWeights((kind) =>
  elementKernel({
    name: "gather rows",
    signature: { table: kind, rows: "indexes", y: "out", width: "u32", scale: "f32", accumulate: "u32" },
    body: `
    let place = rows[i / args.width] * args.width + i % args.width;
    var found = args.scale * ${elementOf("table", kind, "place")};
    if (args.accumulate == 1) { found += y[i]; }
    y[i] = found;`,
  }),
);

// One thread adds up all that goes to one element, so no atomics are needed and the order never varies.
const SCATTER = elementKernel({
  name: "scatter rows",
  signature: { dy: "in", runs: "indexes", sources: "indexes", table: "out", width: "u32", accumulate: "u32" },
  body: `
    let run = 3 * (i / args.width);
    let column = i % args.width;
    var sum = 0.0;
    for (var next = runs[run + 1]; next < runs[run + 2]; next++) { sum += dy[sources[next] * args.width + column]; }
    let place = runs[run] * args.width + column;
    if (args.accumulate == 1) { sum += table[place]; }
    table[place] = sum;`,
});

function gather(
  backend: GpuBackend,
  table: tf.TensorInfo,
  rows: Int32Array,
  y: tf.Tensor2D,
  add: boolean,
): void {
  checkRows(rows, table.shape[0]!);
  const numbers = { width: y.shape[1], scale: scaleOf(table), accumulate: Number(add) };
  backend.launch(gatherFrom(table), y.size, { table, rows, y, ...numbers });
}

/** With `add`, it adds to the rows that were taken and visits no others. Without, it writes every row. */
function scatter(
  backend: GpuBackend,
  dy: tf.Tensor2D,
  rows: Int32Array,
  table: tf.TensorInfo,
  add: boolean,
): void {
  const sources = rows.map((_, source) => source).sort((a, b) => rows[a]! - rows[b]! || a - b);
  const targets = add
    ? Int32Array.from(new Set(rows)).sort()
    : new Int32Array(table.shape[0]!).map((_, i) => i);
  // For each target: its row, and where its sources start and end.
  const runs = new Int32Array(3 * targets.length);
  let end = 0;
  targets.forEach((row, i) => {
    const start = end;
    while (end < sources.length && rows[sources[end]!] === row) end++;
    runs.set([row, start, end], 3 * i);
  });
  const width = dy.shape[1];
  backend.launch(SCATTER, targets.length * width, {
    dy,
    runs,
    sources,
    table,
    width,
    accumulate: Number(add),
  });
}

export function embed({ backend, tape }: GpuContext, lookups: readonly Lookup[]): tf.Tensor2D {
  const trained = lookups.filter(({ table }) => table.trainable);
  const backward = (dy: tf.Tensor2D): tf.Tensor[] => {
    for (const { table, ids } of trained)
      scatter(backend, dy, ids, (table as GpuParameter).claimGradient(), true);
    return [];
  };
  return tape.record([], trained.length > 0, () => {
    const value = backend.empty([lookups[0]!.ids.length, lookups[0]!.table.shape[1]!]);
    for (const [i, { table, ids }] of lookups.entries()) {
      gather(backend, (table as GpuParameter).value, ids, value, i > 0);
    }
    return { value, backward };
  });
}

export function takeRows({ backend, tape }: GpuContext, x: tf.Tensor2D, rows: Int32Array): tf.Tensor2D {
  const backward = (dy: tf.Tensor2D): tf.Tensor[] => {
    const dx = backend.empty(x.shape);
    scatter(backend, dy, rows, dx, false);
    return [dx];
  };
  return tape.record([x], false, () => {
    const value = backend.empty([rows.length, x.shape[1]]);
    gather(backend, x, rows, value, false);
    return { value, backward };
  });
}
