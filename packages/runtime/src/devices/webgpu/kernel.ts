import type { TensorInfo } from "@tensorflow/tfjs-core";

/**
 * `in` and `out` are tensors of floats, `halves` is one of 16-bit pairs, and `indexes` is an array of whole
 * numbers that travels with the launch. An `out` can be read as well.
 */
type Kind = "in" | "out" | "halves" | "indexes" | "u32" | "f32";
export type Signature = Record<string, Kind>;

export type Arguments<S extends Signature> = {
  [Name in keyof S]: S[Name] extends "u32" | "f32"
    ? number
    : S[Name] extends "indexes"
      ? Int32Array
      : TensorInfo;
};

/** A compute shader. Shapes and rates are arguments, never part of its text, so it is compiled once. */
export interface Kernel<S extends Signature = Signature> {
  name: string;
  code: string;
  /** In the order of their bindings. The numbers follow in one uniform, after the count of items. */
  arrays: [name: keyof S, kind: Kind][];
  numbers: [name: keyof S, kind: Kind][];
  itemsPerGroup: number;
}

interface Definition<S extends Signature> {
  name: string;
  /** In the body a tensor goes by its name, and a number by `args.name`. */
  signature: S;
  helpers?: string;
  body: string;
}

const BINDINGS: Partial<Record<Kind, (name: string) => string>> = {
  in: (name) => `var<storage, read> ${name}: array<f32>;`,
  out: (name) => `var<storage, read_write> ${name}: array<f32>;`,
  halves: (name) => `var<storage, read> ${name}: array<u32>;`,
  indexes: (name) => `var<storage, read> ${name}: array<u32>;`,
};

/** A workgroup of `THREADS` threads for each item. The body sees `group` and `thread`. */
export function groupKernel<const S extends Signature>(
  threads: number,
  definition: Definition<S>,
): Kernel<S> {
  return assemble(definition, threads, 1, "if (group >= args.count) { return; }");
}

/** A thread for each item, `i`. */
export function elementKernel<const S extends Signature>(definition: Definition<S>): Kernel<S> {
  return assemble(definition, 256, 256, "let i = group * THREADS + thread; if (i >= args.count) { return; }");
}

/** A small workgroup for each item. All its threads may call `sumAll` and `maxAll`, together. */
export function rowKernel<const S extends Signature>(definition: Definition<S>): Kernel<S> {
  const helpers = `
    var<workgroup> lanes: array<f32, THREADS>;
    ${reduction("sumAll", "lanes[thread] + lanes[thread + gap]")}
    ${reduction("maxAll", "max(lanes[thread], lanes[thread + gap])")}
    ${definition.helpers ?? ""}`;
  return groupKernel(64, { ...definition, helpers });
}

function reduction(name: string, combined: string): string {
  return `
    fn ${name}(thread: u32, own: f32) -> f32 {
      lanes[thread] = own;
      for (var gap = THREADS / 2; gap > 0; gap /= 2) {
        workgroupBarrier();
        if (thread < gap) { lanes[thread] = ${combined}; }
      }
      workgroupBarrier();
      let result = lanes[0];
      // The next call must not write before every thread has read.
      workgroupBarrier();
      return result;
    }`;
}

function assemble<S extends Signature>(
  { name, signature, helpers = "", body }: Definition<S>,
  threads: number,
  itemsPerGroup: number,
  opening: string,
): Kernel<S> {
  const arrays = Object.entries(signature).filter(([, kind]) => kind in BINDINGS);
  const numbers = Object.entries(signature).filter(([, kind]) => !(kind in BINDINGS));
  // One dimension of the grid holds only 65,535 workgroups, so they are numbered through two.
  const code = `
    const THREADS = ${threads}u;
    struct Args { count: u32, ${numbers.map(([field, kind]) => `${field}: ${kind}`).join(", ")} }
    ${arrays.map(([field, kind], i) => `@group(0) @binding(${i}) ${BINDINGS[kind]!(field)}`).join("\n")}
    @group(0) @binding(${arrays.length}) var<uniform> args: Args;
    ${helpers}
    @compute @workgroup_size(THREADS)
    fn main(
      @builtin(workgroup_id) cell: vec3u,
      @builtin(num_workgroups) grid: vec3u,
      @builtin(local_invocation_index) thread: u32,
    ) {
      let group = cell.y * grid.x + cell.x;
      ${opening}
      ${body}
    }`;
  return { name, code, arrays, numbers, itemsPerGroup };
}
