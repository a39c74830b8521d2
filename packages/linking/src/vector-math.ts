export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

function addScaled(target: Float32Array, vector: Float32Array, factor = 1): void {
  for (let i = 0; i < target.length; i++) target[i]! += factor * vector[i]!;
}

/** The sum of the vectors that exist, scaled to length 1 unless it is zero. */
export function direction(vectors: Iterable<Float32Array | undefined>, width: number): Float32Array {
  const sum = new Float32Array(width);
  for (const vector of vectors) if (vector) addScaled(sum, vector);
  const length = Math.sqrt(dot(sum, sum)) || 1;
  for (let i = 0; i < width; i++) sum[i]! /= length;
  return sum;
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

export function softmax(scores: ArrayLike<number>, scale = 1): number[] {
  const list = Array.from(scores);
  const highest = Math.max(...list);
  const powers = list.map((score) => Math.exp(scale * (score - highest)));
  const sum = powers.reduce((a, b) => a + b, 0);
  return powers.map((power) => power / sum);
}

/** The first of the highest. */
export function argMax(scores: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < scores.length; i++) if (scores[i]! > scores[best]!) best = i;
  return best;
}
