import { badOption, type Document } from "@nomen/core";
import type { SettingsInput } from "@nomen/recognition";
import { ACCESS_OPTIONS, checkTokenForm } from "@nomen/server/internal";
import { z } from "zod";

export interface LabellingOptions {
  /** The project's file, which is made if it is missing. Its model is kept beside it, in `<project>.model`. */
  project: string;
  /**
   * Texts to add. Those that the project has already are passed over. Their labels are taken as answers, unless a
   * model made them: those become suggestions.
   */
  documents?: Iterable<Document> | AsyncIterable<Document>;
  /** Takes all the documents' labels as suggestions. */
  review?: boolean;
  /** Types to add. */
  types?: readonly string[];
  /** The share of the sentences that a new project holds out. The default is 0.2. */
  heldOut?: number;
  /** A knowledge base's file. Its names are suggested, and marks are linked to it. */
  kb?: string;
  /** A file of rules, whose matches are suggested. */
  rules?: string;
  /** Whether types by name suggest entities until the first model is trained. The default is true. */
  byName?: boolean;
  /** For types by name, the folder of an entity adapter that has a cloze, and of its encoder if that has moved. */
  entityAdapter?: string;
  base?: string;
  /** Settings for each round's training, such as `encoder`. The default is the last model's, or the `fast` preset. */
  training?: SettingsInput;
  device?: string;
  threads?: number;
  /** The default is 127.0.0.1, which only this machine can reach. */
  host?: string;
  /** The default is 8090, and 0 takes any that is free. */
  port?: number;
  /** With it, the page asks for this token before it shows or stores anything. */
  token?: string;
  /** Hears of what was left out, and of each failure that labelling goes on after. */
  onWarning?: (message: string) => void;
  /** Stops the adding of documents. */
  signal?: AbortSignal;
}

const TYPE = "a name of 1 to 100 characters, on one line";
export const typeName = z
  .string(TYPE)
  .trim()
  .regex(/^[^\p{Cc}\p{Cs}]{1,100}$/u);

const path = z.string("a path").min(1);
const flag = z.boolean("true or false");
const isList = (value: unknown): boolean =>
  typeof value === "object" && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value);
const schema = z.strictObject({
  project: path,
  documents: z.custom<NonNullable<LabellingOptions["documents"]>>(isList, "a list of documents").default([]),
  review: flag.default(false),
  types: z.array(typeName, "a list of names").default([]),
  heldOut: z.number("a number from 0 to 0.5").min(0).max(0.5).optional(),
  kb: path.optional(),
  rules: path.optional(),
  byName: flag.default(true),
  entityAdapter: path.optional(),
  base: path.optional(),
  training: z.custom<SettingsInput>((value) => Object(value) === value, "an object of settings").optional(),
  device: z.enum(["auto", "cpu", "cuda", "webgpu"], "auto, cpu, cuda or webgpu").optional(),
  threads: z.int("a whole number from 1").min(1).optional(),
  ...ACCESS_OPTIONS,
  port: ACCESS_OPTIONS.port.default(8090),
  onWarning: z
    .custom<(message: string) => void>((value) => typeof value === "function", "a function")
    .default(() => () => {}),
  signal: z.instanceof(AbortSignal, { error: "an AbortSignal" }).optional(),
});

export type Settings = z.infer<typeof schema>;

export async function resolveOptions(options: LabellingOptions): Promise<Settings> {
  const { data, error } = schema.safeParse(options);
  if (!data) throw badOption(error.issues[0]!, Object.keys(schema.shape));
  checkTokenForm(data.token, "token");
  // The tensor library takes a second to load, and this process has no other use for it.
  const check: ((settings: object) => void) | undefined =
    data.training && (await import("@nomen/recognition")).checkSettings;
  check?.(data.training!);
  return data;
}
