import { NomenError } from "@nomen/core";

const ADVICE = "use --device cpu or, in training, a smaller --pass-pieces or frozen layers (frozenLayers)";

/** Smaller passes do not help here. */
export function weightTooLarge(what: string): NomenError {
  return new NomenError(
    "OUT_OF_MEMORY",
    `${what}; use --device cpu, or an encoder with a smaller vocabulary`,
  );
}

export function outOfMemory(what: string, cause?: unknown): NomenError {
  return new NomenError("OUT_OF_MEMORY", `${what}; ${ADVICE}`, { cause });
}
