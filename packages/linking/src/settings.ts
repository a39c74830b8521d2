import { inspect } from "node:util";
import { InputError } from "@nomen/core";
import * as z from "zod";

/** Everything that decides a linker, apart from its data. Its folder records all of it. */
export interface LinkerSettings {
  /** `local` and `global` are Ganea and Hofmann's models. */
  recipe: "default" | "local" | "global";
  /** `paper`, for `local` and `global`, is the published way to train. */
  schedule: "short" | "paper";
  /** `output` leaves the attention and the CRF, or the default recipe's hidden layer, as they are. */
  tune: "all" | "output";
  /** The most passes over the training documents. */
  epochs: number;
  /** Stop after this many epochs without a better dev score. */
  patience: number;
  /** For the weights that `tune: "output"` leaves alone. */
  learningRate: number;
  outputLearningRate: number;
  /** The most candidates of a mention that are looked at, by prior. */
  candidates: number;
  /** How many of those `local` and `global` see. The next three are theirs too. */
  shortlist: number;
  /** Words either side of a mention. */
  contextWords: number;
  /** How many of them the attention keeps (the paper's R). */
  attendedWords: number;
  /** Of belief propagation. */
  rounds: number;
  /** The width of the output network. */
  hidden: number;
  seed: number;
}

const oneOf = <const T extends string>(...values: [T, ...T[]]): z.ZodType<T> =>
  z.enum(values, `must be one of ${values.join(", ")}`);
const whole = (from: number, to: number): z.ZodType<number> => {
  const message = `must be a whole number from ${from} to ${to}`;
  return z.int(message).min(from, message).max(to, message);
};
const RATE = "must be a number from 0 to 1";
const rate = z.number(RATE).min(0, RATE).max(1, RATE);

const fields = {
  recipe: oneOf("default", "local", "global"),
  schedule: oneOf("short", "paper"),
  tune: oneOf("all", "output"),
  epochs: whole(1, 100_000),
  patience: whole(1, 100_000),
  learningRate: rate,
  outputLearningRate: rate,
  candidates: whole(1, 1000),
  shortlist: whole(1, 32),
  contextWords: whole(1, 200),
  attendedWords: whole(1, 400),
  rounds: whole(1, 30),
  hidden: whole(1, 1024),
  seed: whole(0, Number.MAX_SAFE_INTEGER),
} satisfies Record<keyof LinkerSettings, z.ZodType>;

export const settingsSchema: z.ZodType<LinkerSettings> = z.object(fields);
const inputSchema = z.strictObject(fields, "must be an object").partial();

/** Refuses an unknown setting or a bad value. `file` is where they were read, for the message. */
export function checkSettings(input: unknown, file?: string): asserts input is Partial<LinkerSettings> {
  const issue = inputSchema.safeParse(input, { reportInput: true }).error?.issues[0];
  if (!issue) return;
  const message =
    issue.code === "unrecognized_keys"
      ? `unknown setting "${issue.keys[0]}"; the known ones are ${Object.keys(fields).join(", ")}`
      : `${issue.path.join(".") || "the settings"} ${issue.message}, not ${inspect(issue.input).slice(0, 60)}`;
  throw new InputError("BAD_SETTING", message, { file });
}
