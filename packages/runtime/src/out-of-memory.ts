import { NomenError } from "@nomen/core";

const ADVICE = "try a smaller --pass-pieces, freeze layers (frozenLayers), or use --device cpu";

export function outOfMemory(what: string, cause?: unknown): NomenError {
  return new NomenError("OUT_OF_MEMORY", `${what}; ${ADVICE}`, { cause });
}
