import type * as tf from "@tensorflow/tfjs-core";
import type { GpuBackend } from "./backend.js";
import { elementOf, forWeights, scaleOf, type WeightKind } from "./halves.js";
import { groupKernel } from "./kernel.js";

/** A matrix within a tensor: element (i, j) lies at start + i · rowStep + j · columnStep. */
export interface View {
  start: number;
  rows: number;
  columns: number;
  rowStep: number;
  columnStep: number;
}

export function whole({ shape }: tf.TensorInfo): View {
  const [rows, columns] = shape as [number, number];
  return { start: 0, rows, columns, rowStep: columns, columnStep: 1 };
}

export function transposed({ start, rows, columns, rowStep, columnStep }: View): View {
  return { start, rows: columns, columns: rows, rowStep: columnStep, columnStep: rowStep };
}

const TILE = 64;
const FIELDS = 11;

/** Loads four neighbours along the outer dimension, at one depth, with zeros beyond the edges. */
const loader = (tensor: string, kind: WeightKind): string => `
  fn load_${tensor}(start: u32, steps: vec2u, outer: u32, depth: u32, ends: vec2u) -> vec4f {
    var four = vec4f();
    if (depth < ends.y) {
      let place = start + outer * steps.x + depth * steps.y;
      if (outer < ends.x) { four.x = ${elementOf(tensor, kind, "place")}; }
      if (outer + 1 < ends.x) { four.y = ${elementOf(tensor, kind, "place + steps.x")}; }
      if (outer + 2 < ends.x) { four.z = ${elementOf(tensor, kind, "place + 2 * steps.x")}; }
      if (outer + 3 < ends.x) { four.w = ${elementOf(tensor, kind, "place + 3 * steps.x")}; }
    }
    return four;
  }`;

// A workgroup makes a 64 × 64 tile of one product, 16 steps of depth at a time; a thread makes 4 × 4 of it.
const productWith = forWeights((kind) =>
  groupKernel(256, {
    name: "product",
    signature: {
      a: "in",
      b: kind,
      bias: "in",
      problems: "indexes",
      c: "out",
      tilesDown: "u32",
      tilesAcross: "u32",
      factor: "f32",
      biased: "u32",
      accumulate: "u32",
    },
    helpers: `
    // A row of 17, not 16, spreads a column over the banks of shared memory.
    var<workgroup> aTile: array<array<vec4f, 17>, 16>;
    var<workgroup> bTile: array<array<vec4f, 17>, 16>;
    ${loader("a", "in")}
    ${loader("b", kind)}
    // Which four and which depth a thread loads, so that neighbouring threads read neighbouring addresses.
    fn shareOf(thread: u32, steps: vec2u) -> vec2u {
      let share = vec2u(thread % 16, thread / 16);
      return select(share, share.yx, steps.y == 1);
    }
    fn store(rowStart: u32, first: u32, columns: u32, four: vec4f) {
      for (var j = 0u; j < 4 && first + j < columns; j++) {
        var sum = args.factor * four[j];
        if (args.biased == 1) { sum += bias[first + j]; }
        if (args.accumulate == 1) { sum += c[rowStart + first + j]; }
        c[rowStart + first + j] = sum;
      }
    }`,
    body: `
    let at = ${FIELDS} * (group / (args.tilesDown * args.tilesAcross));
    let rows = problems[at];
    let columns = problems[at + 1];
    let depth = problems[at + 2];
    let top = ${TILE} * (group / args.tilesAcross % args.tilesDown);
    let left = ${TILE} * (group % args.tilesAcross);
    if (top >= rows || left >= columns) { return; }

    let aStart = problems[at + 3];
    let aSteps = vec2u(problems[at + 4], problems[at + 5]);
    let bStart = problems[at + 6];
    let bSteps = vec2u(problems[at + 7], problems[at + 8]);
    let aShare = shareOf(thread, aSteps);
    let bShare = shareOf(thread, bSteps);
    let own = vec2u(thread / 16, thread % 16);
    var sums = mat4x4f();
    for (var done = 0u; done < depth; done += 16) {
      aTile[aShare.y][aShare.x] = load_a(aStart, aSteps, top + 4 * aShare.x, done + aShare.y, vec2u(rows, depth));
      bTile[bShare.y][bShare.x] =
        load_b(bStart, bSteps, left + 4 * bShare.x, done + bShare.y, vec2u(columns, depth));
      workgroupBarrier();
      for (var k = 0; k < 16; k++) {
        let down = aTile[k][own.x];
        let across = bTile[k][own.y];
        sums += mat4x4f(down.x * across, down.y * across, down.z * across, down.w * across);
      }
      workgroupBarrier();
    }

    let row = top + 4 * own.x;
    let column = left + 4 * own.y;
    let rowStep = problems[at + 10];
    let start = problems[at + 9] + row * rowStep;
    if (row < rows) { store(start, column, columns, sums[0]); }
    if (row + 1 < rows) { store(start + rowStep, column, columns, sums[1]); }
    if (row + 2 < rows) { store(start + 2 * rowStep, column, columns, sums[2]); }
    if (row + 3 < rows) { store(start + 3 * rowStep, column, columns, sums[3]); }`,
  }),
);

export interface ProductOptions {
  /** Its name in a profile. */
  label?: string;
  /** What the product is multiplied by, before anything is added. */
  factor?: number;
  bias?: tf.TensorInfo | undefined;
  /** Add to what `c` holds. */
  accumulate?: boolean;
}

/** c = a · b for each triple of views, whatever their sizes, in one launch. A view of `c` is not transposed. */
export function multiply(
  backend: GpuBackend,
  [a, b, c]: [tf.TensorInfo, tf.TensorInfo, tf.TensorInfo],
  views: readonly (readonly [a: View, b: View, c: View])[],
  { label, factor = 1, bias, accumulate }: ProductOptions,
): void {
  const table = new Int32Array(FIELDS * views.length);
  let [tilesDown, tilesAcross, multiplications] = [0, 0, 0];
  views.forEach(([left, right, result], i) => {
    if (left.columns !== right.rows) {
      throw new RangeError(
        `cannot multiply [${left.rows},${left.columns}] by [${right.rows},${right.columns}]`,
      );
    }
    table.set([result.rows, result.columns, left.columns], FIELDS * i);
    table.set([left.start, left.rowStep, left.columnStep], FIELDS * i + 3);
    table.set([right.start, right.columnStep, right.rowStep, result.start, result.rowStep], FIELDS * i + 6);
    tilesDown = Math.max(tilesDown, Math.ceil(result.rows / TILE));
    tilesAcross = Math.max(tilesAcross, Math.ceil(result.columns / TILE));
    multiplications += result.rows * result.columns * left.columns;
  });
  const args = {
    a,
    b,
    c,
    bias: bias ?? a,
    problems: table,
    tilesDown,
    tilesAcross,
    factor: factor * scaleOf(b),
    biased: bias ? 1 : 0,
    accumulate: accumulate ? 1 : 0,
  };
  backend.launch(productWith(b), views.length * tilesDown * tilesAcross, args, { label, multiplications });
}
