import type { Gpu, Thread } from "./open-gpu.js";

// The three functions of one cell are gpu.js kernels. A layout holds x and y of each point in turn.

function squaredDistance(this: Thread<{ width: number }>, vectors: Float32Array): number {
  let sum = 0;
  for (let k = 0; k < this.constants.width; k++) {
    const gap =
      vectors[this.thread.x * this.constants.width + k]! - vectors[this.thread.y * this.constants.width + k]!;
    sum += gap * gap;
  }
  return sum;
}

function similaritySum(this: Thread<{ count: number }>, layout: Float32Array): number {
  const x = layout[2 * this.thread.x]!;
  const y = layout[2 * this.thread.x + 1]!;
  let sum = 0;
  for (let j = 0; j < this.constants.count; j++) {
    const dx = x - layout[2 * j]!;
    const dy = y - layout[2 * j + 1]!;
    if (j !== this.thread.x) sum += 1 / (1 + dx * dx + dy * dy);
  }
  return sum;
}

/** Equation 5 of van der Maaten and Hinton (2008). */
function force(
  this: Thread<{ count: number }>,
  layout: Float32Array,
  affinities: Float32Array,
  attraction: number,
  repulsion: number,
): number[] {
  const x = layout[2 * this.thread.x]!;
  const y = layout[2 * this.thread.x + 1]!;
  let alongX = 0;
  let alongY = 0;
  for (let j = 0; j < this.constants.count; j++) {
    const dx = x - layout[2 * j]!;
    const dy = y - layout[2 * j + 1]!;
    const similarity = 1 / (1 + dx * dx + dy * dy);
    const pull =
      (attraction * affinities[this.thread.x * this.constants.count + j]! - repulsion * similarity) *
      similarity;
    alongX += pull * dx;
    alongY += pull * dy;
  }
  return [4 * alongX, 4 * alongY];
}

function concatenate(rows: readonly Float32Array[]): Float32Array {
  const width = rows[0]!.length;
  const all = new Float32Array(rows.length * width);
  for (const [i, row] of rows.entries()) all.set(row, i * width);
  return all;
}

export function squaredDistances(gpu: Gpu, vectors: readonly Float32Array[]): Promise<Float32Array[]> {
  const constants = { width: vectors[0]!.length };
  return gpu.compile(
    squaredDistance,
    [vectors.length, vectors.length],
    constants,
  )(concatenate(vectors)) as Promise<Float32Array[]>;
}

export type Gradient = (layout: Float32Array, exaggeration: number) => Promise<Float32Array>;

/** The gradient of the divergence between the affinities and a layout's similarities. */
export function compileGradient(gpu: Gpu, affinities: readonly Float32Array[]): Gradient {
  const count = affinities.length;
  const all = concatenate(affinities);
  const sumSimilarities = gpu.compile(similaritySum, [count], { count });
  const sumForces = gpu.compile(force, [count], { count });
  return async (layout, exaggeration) => {
    const total = ((await sumSimilarities(layout)) as Float32Array).reduce((sum, each) => sum + each);
    return concatenate((await sumForces(layout, all, exaggeration, 1 / total)) as Float32Array[]);
  };
}
