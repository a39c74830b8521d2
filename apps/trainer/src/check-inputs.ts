import { type Document, InputError } from "@nomen/core";
import { checkData, type FindingKind } from "@nomen/datasets";
import type { Context } from "./context.js";

/** Training itself warns of missing types and of the spans that it moves or leaves out. */
const LEFT_TO_TRAINING: readonly FindingKind[] = ["missing-type", "misaligned", "overlapping"];

export function checkOneStdin(files: readonly (string | undefined)[]): void {
  if (files.filter((file) => file === "-").length > 1) {
    throw new InputError("BAD_USAGE", 'stdin ("-") can stand for one file only');
  }
}

/** Warns of the first finding of each kind that `data check` would list. */
export async function checkTrainingData(
  { train, dev = [], test = [] }: { train: Document[]; dev?: Document[]; test?: Document[] },
  { status, signal }: Context,
): Promise<void> {
  const { counts, findings } = await checkData([train, dev, test], { most: 1, signal });
  for (const { kind, message } of findings) {
    if (LEFT_TO_TRAINING.includes(kind)) continue;
    const more = counts[kind] - 1;
    status.warn(more === 0 ? message : `${message}; "nomen data check" lists ${more} more like it`);
  }
}
