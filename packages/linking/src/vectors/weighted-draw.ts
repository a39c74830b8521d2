import type { Random } from "@nomen/core";

/** Draws an index with a chance in proportion to its weight. */
export function createDraw(weights: Iterable<number>): (random: Random) => number {
  let total = 0;
  const bounds = Float64Array.from(weights, (weight) => (total += weight));
  return (random) => {
    const point = random.next() * total;
    let [low, high] = [0, bounds.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (bounds[middle]! <= point) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}
