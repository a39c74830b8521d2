const HALVINGS = 100;
const TOLERANCE = 1e-5;

/** One point's chances of picking each other as its neighbour, under the Gaussian whose entropy is `wanted`. */
function neighbourChances(distances: Float32Array, own: number, wanted: number): Float64Array {
  // Measured from the nearest, one weight is always 1, so their sum cannot vanish.
  const nearest = distances.reduce((least, each, j) => (j === own ? least : Math.min(least, each)), Infinity);
  const weights = new Float64Array(distances.length);
  let [low, precision, high] = [0, 1, Infinity];
  let total = 0;
  for (let turn = 0; turn < HALVINGS; turn++) {
    let weighted = 0;
    total = 0;
    for (let j = 0; j < distances.length; j++) {
      if (j === own) continue;
      const exponent = precision * (distances[j]! - nearest);
      const weight = Math.exp(-exponent);
      weights[j] = weight;
      total += weight;
      weighted += weight * exponent;
    }
    const excess = Math.log(total) + weighted / total - wanted;
    if (Math.abs(excess) < TOLERANCE) break;
    if (excess > 0) low = precision;
    else high = precision;
    precision = high === Infinity ? 2 * precision : (low + high) / 2;
  }
  return weights.map((weight) => weight / total);
}

/** t-SNE's joint probabilities, from squared distances: symmetric, and 1 in all. */
export function affinitiesOf(distances: readonly Float32Array[], perplexity: number): Float32Array[] {
  const chances = distances.map((row, own) => neighbourChances(row, own, Math.log(perplexity)));
  return distances.map((row, i) => row.map((_, j) => (chances[i]![j]! + chances[j]![i]!) / (2 * row.length)));
}
