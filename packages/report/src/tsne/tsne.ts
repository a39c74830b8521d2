import { setImmediate } from "node:timers/promises";
import { createRandom } from "@nomen/core";
import { affinitiesOf } from "./affinities.js";
import type { Gpu } from "./open-gpu.js";
import { compileGradient, type Gradient } from "./pairwise-sums.js";

export interface TsneOptions {
  seed: number;
  onStep?: (step: number, steps: number) => void;
  signal?: AbortSignal;
}

export type Point = [x: number, y: number];

/** With fewer, a point has no choice of neighbours. */
export const FEWEST_POINTS = 5;

const PERPLEXITY = 30;
const EXAGGERATION = 12;
/** Exaggerated affinities first gather the clusters, and the true ones then settle them. */
const PHASES = [
  { steps: 250, exaggeration: EXAGGERATION, momentum: 0.5 },
  { steps: 500, exaggeration: 1, momentum: 0.8 },
];
const STEPS = PHASES.reduce((sum, { steps }) => sum + steps, 0);

/**
 * Exact t-SNE (van der Maaten and Hinton, 2008), from squared distances. The same distances and seed give the same
 * points on one device.
 */
export async function tsne(
  gpu: Gpu,
  distances: readonly Float32Array[],
  options: TsneOptions,
): Promise<Point[]> {
  const count = distances.length;
  const affinities = affinitiesOf(distances, Math.min(PERPLEXITY, (count - 1) / 3));
  const layout = await descend(compileGradient(gpu, affinities), count, options);
  return distances.map((_, i) => [layout[2 * i]!, layout[2 * i + 1]!]);
}

async function descend(
  gradientAt: Gradient,
  count: number,
  { seed, onStep, signal }: TsneOptions,
): Promise<Float32Array> {
  const random = createRandom(seed).fork("layout");
  const layout = Float32Array.from({ length: 2 * count }, () => 1e-4 * random.normal());
  const rate = Math.max(count / EXAGGERATION / 4, 50);
  let done = 0;
  for (const { steps, exaggeration, momentum } of PHASES) {
    const velocity = new Float32Array(layout.length);
    const gains = new Float32Array(layout.length).fill(1);
    for (let step = 0; step < steps; step++) {
      // WebAssembly answers at once, so without a pause no signal would be heard.
      await setImmediate();
      signal?.throwIfAborted();
      for (const [i, slope] of (await gradientAt(layout, exaggeration)).entries()) {
        // A coordinate that keeps its direction speeds up.
        gains[i] = velocity[i]! * slope < 0 ? gains[i]! + 0.2 : Math.max(0.8 * gains[i]!, 0.01);
        velocity[i] = momentum * velocity[i]! - rate * gains[i]! * slope;
        layout[i]! += velocity[i]!;
      }
      onStep?.(++done, STEPS);
    }
  }
  return layout;
}
