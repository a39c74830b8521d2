import { inspect } from "node:util";
import { InputError } from "@nomen/core";
import * as z from "zod";

/** Everything that decides an adapted encoder, apart from its text. */
export interface AdaptSettings {
  /** A name on the hub or a folder, with its masked-language head. The default is `FacebookAI/roberta-base`. */
  encoder: string;
  /** Training ends at `steps` or `epochs`, whichever comes first. With neither, they are 200 and 3. */
  steps?: number;
  epochs?: number;
  /** Blocks in a step. The default is 8. */
  batchSize: number;
  /** The longest block, with its start and end pieces. The default is 128, or what the encoder takes. */
  blockPieces: number;
  /** The default is 5e-5. */
  learningRate: number;
  /** How many of the lowest layers stay as they are. The default is none. */
  frozenLayers: number;
  /** The default is true when a layer is frozen, and it cannot be false then. */
  freezeEmbeddings: boolean;
  /** A batch of more pieces is split into passes whose gradients add up. The default is 1,024. */
  passPieces: number;
  seed: number;
}

const DEFAULTS = {
  encoder: "FacebookAI/roberta-base",
  batchSize: 8,
  blockPieces: 128,
  learningRate: 5e-5,
  frozenLayers: 0,
  passPieces: 1024,
  seed: 0,
};
const DEFAULT_LENGTH = { steps: 200, epochs: 3 };

const whole = (from: number, to: number): z.ZodType<number> =>
  z.int(`must be a whole number from ${from} to ${to}`).min(from).max(to);

const fields = {
  encoder: z.string("must be a name or a folder").regex(/\S/),
  steps: whole(1, 100_000_000),
  epochs: whole(1, 100_000),
  batchSize: whole(1, 4096),
  blockPieces: whole(8, 8192),
  learningRate: z.number("must be a number above 0 and at most 1").positive().max(1),
  frozenLayers: whole(0, 1000),
  freezeEmbeddings: z.boolean("must be true or false"),
  passPieces: whole(1, 65_536),
  seed: whole(0, Number.MAX_SAFE_INTEGER),
} satisfies Record<keyof AdaptSettings, z.ZodType>;

/** Fills in the defaults, and refuses an unknown setting or a bad value. */
export function resolveSettings(input: Partial<AdaptSettings>): AdaptSettings {
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(fields, name)) {
      const known = Object.keys(fields).join(", ");
      throw new InputError("BAD_SETTING", `unknown setting "${name}"; the known ones are ${known}`);
    }
    const issue = fields[name as keyof AdaptSettings].safeParse(value).error?.issues[0];
    if (issue) throw new InputError("BAD_SETTING", `${name} ${issue.message}, not ${inspect(value)}`);
  }
  return {
    ...DEFAULTS,
    ...(input.steps === undefined && input.epochs === undefined && DEFAULT_LENGTH),
    freezeEmbeddings: Boolean(input.frozenLayers),
    ...Object.fromEntries(given),
  };
}
