import { badOption, type Document } from "@nomen/core";
import { z } from "zod";

/** What has been done so far. */
export interface PrelabelCounts {
  documents: number;
  /** Documents that are left without labels, since the model gave no usable answer for a part of them. */
  unlabelled: number;
  /** Passages that were sent, and those that were answered from the cache. */
  sent: number;
  cached: number;
  entities: number;
  /** The model's entities that were left out, by cause. */
  dropped: { notInText: number; unknownType: number; conflicting: number };
}

export interface PrelabelOptions {
  /** The API's base URL, such as `http://localhost:11434/v1`. The texts and the examples are sent there. */
  endpoint: string;
  /** The model's name at that endpoint. */
  model: string;
  /** Sent as a bearer token, to the endpoint alone. */
  apiKey?: string;
  /** Labelled documents, of which some sentences are shown to the model. Never give dev or test data. */
  examples?: readonly Document[];
  /** The types to find. The default is those of the examples. */
  types?: readonly string[];
  /** Your own rules for labelling, in words. */
  guidelines?: string;
  /** The most sentences of the examples to show. The default is 20. */
  shots?: number;
  /** How many requests may be under way. The default is 4. */
  concurrency?: number;
  /** How long one answer may take. The default is 300. */
  timeoutSeconds?: number;
  /** How often a request is sent again after a passing failure. The default is 6. */
  retries?: number;
  /** The folder that keeps the answers, or false for none. The default is `prelabel` in Nomen's cache. */
  cache?: string | false;
  /** Called after each document. */
  onProgress?: (counts: PrelabelCounts) => void;
  onWarning?: (message: string) => void;
  signal?: AbortSignal;
}

const callback = z.custom((value) => typeof value === "function", "a function");
const count = (from: number) => z.int(`a whole number from ${from}`).min(from);
const TYPES = 'a list of names, such as ["writer", "book"]';
const schema = z.strictObject(
  {
    endpoint: z.string("a URL"),
    model: z.string("a model's name").regex(/\S/),
    // A header that is refused is quoted in the error.
    apiKey: z
      .string("a key of ASCII letters, digits and punctuation, without blanks")
      .regex(/^[!-~]*$/)
      .optional(),
    examples: z
      .array(
        z.custom((value) => typeof Object(value).text === "string", "a list of documents"),
        "a list of documents",
      )
      .optional(),
    types: z.array(z.string(TYPES).regex(/\S/), TYPES).min(1).optional(),
    guidelines: z.string("a text").optional(),
    shots: count(0).optional(),
    concurrency: count(1).optional(),
    timeoutSeconds: z.number("a number of seconds, up to 86400").positive().max(86_400).optional(),
    retries: count(0).optional(),
    cache: z.union([z.string().min(1), z.literal(false)], "a folder, or false").optional(),
    onProgress: callback.optional(),
    onWarning: callback.optional(),
    signal: z.instanceof(AbortSignal, { error: "an AbortSignal" }).optional(),
  },
  "an object",
);

export function checkOptions(options: PrelabelOptions): void {
  const issue = schema.safeParse(options).error?.issues[0];
  if (issue) throw badOption(issue, Object.keys(schema.shape));
}
