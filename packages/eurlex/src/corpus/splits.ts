export const SPLITS = ["train", "dev", "test"] as const;
export type Split = (typeof SPLITS)[number];

export function bySplit<T>(make: (split: Split) => T): Record<Split, T> {
  return { train: make("train"), dev: make("dev"), test: make("test") };
}
