import { badOption } from "@nomen/core";
import type { Pipeline } from "@nomen/pipeline";
import { z } from "zod";

export type ServedPipeline = Pick<Pipeline, "types" | "annotate" | "link" | "check">;

export interface ServerOptions {
  /**
   * A pipeline, or a function that loads one. The function is called once the port is held, so a port that is taken
   * costs no wait. The pipeline stays the caller's, to dispose of once the server has closed.
   */
  pipeline: ServedPipeline | (() => Promise<ServedPipeline>);
  /** The default is 127.0.0.1, which only this machine can reach. */
  host?: string;
  /** The default is 8080, and 0 takes any that is free. */
  port?: number;
  /** With it, the routes under `/v1` need `Authorization: Bearer <token>`. */
  token?: string;
  /** In bytes. A larger body gets 413. The default is 1,000,000. */
  maxBody?: number;
  /** How many texts may be waiting or under way. One more gets 429. The default is 256. */
  maxQueue?: number;
  /** Hears of each failure that a client sees as a bare 500, 502 or 503. */
  onError?: (error: unknown) => void;
}

/** Of any server of ours. */
export const ACCESS_OPTIONS = {
  host: z.string("a name or an address").min(1).default("127.0.0.1"),
  port: z.int("a whole number from 0 to 65535").min(0).max(65535),
  token: z.string("a string").optional(),
};

const count = z.int("a whole number from 1").min(1);
const schema = z.strictObject({
  pipeline: z.custom<ServerOptions["pipeline"]>(
    (value) => typeof value === "function" || Object(value).annotate,
    "a loaded pipeline, or a function that loads one",
  ),
  ...ACCESS_OPTIONS,
  port: ACCESS_OPTIONS.port.default(8080),
  maxBody: count.default(1_000_000),
  maxQueue: count.default(256),
  onError: z
    .custom<ServerOptions["onError"]>((value) => typeof value === "function", "a function")
    .optional(),
});

export type Settings = z.infer<typeof schema>;

/** An unknown option is refused: a misspelt `token` would leave the server open. */
export function resolveOptions(options: ServerOptions): Settings {
  const { data, error } = schema.safeParse(options);
  if (data) return data;
  throw badOption(error.issues[0]!, Object.keys(schema.shape));
}
