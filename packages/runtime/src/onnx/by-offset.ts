import type { GraphBuilder } from "./graph-builder.js";

interface ByOffset {
  /** From `[any, n, 2n]`, a column for each offset from −n, to `[any, n, n]`, whose entry (i, j) is that of offset j − i. */
  toPairs(scores: string): string;
  /** The way back, for gradients. */
  fromPairs(scores: string): string;
}

/**
 * Reading the same numbers as rows that are one shorter shifts each row by one more than the row above, which is
 * much cheaper than gathering by index. `length` holds n as a list of one number.
 */
export function byOffset({ op }: GraphBuilder, length: string): ByOffset {
  const list = (...parts: (string | number[])[]): string => op("Concat", parts, { axis: 0 });
  // In a shape, 0 keeps a size and −1 takes what is left.
  const flat = (x: string): string => op("Reshape", [x, [0, -1]]);
  const inRows = (x: string): string => op("Reshape", [x, list([0], length, [-1])]);
  return {
    toPairs(scores) {
      const shifted = inRows(op("Slice", [flat(scores), length, [Number.MAX_SAFE_INTEGER], [1]]));
      return op("Slice", [shifted, [0], length, [2]]);
    },
    fromPairs(scores) {
      const widened = op("Pad", [scores, list([0, 0, 0, 0, 0], op("Sub", [length, [1]]))]);
      return inRows(op("Pad", [flat(widened), list([0], length, [0, 0])]));
    },
  };
}
