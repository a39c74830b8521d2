import { createRandom, InputError } from "@nomen/core";

/** How many of one document's items each of two systems got right. A mean over seeds will do. */
export interface PairedCounts {
  items: number;
  first: number;
  second: number;
}

/** The first system's accuracy minus the second's. */
export interface PairedInterval {
  difference: number;
  low: number;
  high: number;
}

const RESAMPLES = 10_000;
const TAIL = 0.025;

/** A 95% percentile bootstrap. It draws whole documents, as the mentions of one are right or wrong together. */
export function pairedInterval(documents: readonly PairedCounts[], seed = 0): PairedInterval {
  const scored = documents.filter(({ items }) => items > 0);
  if (scored.length === 0) throw new InputError("BAD_USAGE", "an interval needs at least one scored item");
  const differenceOf = (pick: (place: number) => PairedCounts): number => {
    let [gain, total] = [0, 0];
    for (let place = 0; place < scored.length; place++) {
      const { items, first, second } = pick(place);
      gain += first - second;
      total += items;
    }
    return gain / total;
  };
  const random = createRandom(seed);
  const draws = Float64Array.from({ length: RESAMPLES }, () =>
    differenceOf(() => random.pick(scored)),
  ).sort();
  const outside = RESAMPLES * TAIL;
  return {
    difference: differenceOf((place) => scored[place]!),
    low: draws[outside]!,
    high: draws[RESAMPLES - 1 - outside]!,
  };
}
