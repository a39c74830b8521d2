import { InputError } from "@nomen/core";

/** The chosen names, in the order of the known ones. */
export function choose<T extends string>(
  kind: string,
  known: readonly T[],
  chosen: readonly string[] = known,
): T[] {
  const unknown = chosen.find((name) => !known.includes(name as T));
  if (unknown === undefined) return known.filter((name) => chosen.includes(name));
  throw new InputError("BAD_SETTING", `unknown ${kind} "${unknown}"; choose from ${known.join(", ")}`);
}
