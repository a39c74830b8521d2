import type { Parameter } from "./operations.js";

export const MOMENTS = ["first", "second"] as const;
export type Moment = (typeof MOMENTS)[number];

/** What AdamW remembers of a parameter. Every device's parameters are of this kind. */
export interface ParameterWithMoments extends Parameter {
  updates: number;
  /** The rows of a table outside which both moments are zero. Undefined where a device keeps no such list. */
  usedRows?: Set<number> | undefined;
  /** The values themselves, on a device that keeps them in the process's own memory. */
  readonly data?: Float32Array;
  /** Only after an update. The result may be the moment itself, not a copy. */
  readMoment(moment: Moment): Promise<Float32Array>;
  /** Only before any update. With `usedRows` set, no other row is looked at. */
  writeMoment(moment: Moment, values: Float32Array): void;
}
