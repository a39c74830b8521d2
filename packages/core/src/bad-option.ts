import { InputError } from "./errors.js";

/** What we read of a zod issue, whose message says what the option must be. */
interface Issue {
  path: readonly PropertyKey[];
  message: string;
  /** The options that are unknown. */
  keys?: readonly string[];
}

export function badOption({ path, message, keys }: Issue, known: readonly string[]): InputError {
  return new InputError(
    "BAD_SETTING",
    keys
      ? `there is no option "${keys[0]}"; choose from ${known.toSorted().join(", ")}`
      : `${String(path[0] ?? "the options")} must be ${message}`,
  );
}
