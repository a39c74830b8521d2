import { InputError, NomenError } from "@nomen/core";
import { type CellarSearch, type FetchPagesOptions, fetchPages } from "@nomen/eurlex";
import type { Context } from "../context.js";
import { print, printJson } from "../output.js";

interface FetchFlags
  extends Pick<FetchPagesOptions, "out" | "limit" | "language" | "endpoint" | "rate" | "retries"> {
  type?: string;
  years?: { from: number; to: number };
  timeout?: number;
  json?: boolean;
}

export async function eurlexFetch(
  words: string[],
  flags: FetchFlags,
  { status, signal }: Context,
): Promise<void> {
  const { type, years, timeout, json, ...options } = flags;
  if (years && type === undefined) throw new InputError("BAD_USAGE", "--years needs --type");
  const types = type === undefined ? undefined : (splitList(type.toLowerCase()) as CellarSearch["types"]);
  const summary = await fetchPages({
    ...options,
    ids: words.flatMap(splitList),
    search: types && { types, ...years },
    timeoutSeconds: timeout,
    signal,
    onWarning: (message) => status.warn(message),
    onProgress: ({ done, total }) => status.advance("fetching", done, total),
  }).finally(() => status.summariseWarnings());

  const { fetched, kept, missing, failed } = summary;
  if (json) await printJson(summary);
  else {
    const others = `${kept.length} already there, ${missing.length} without text, ${failed.length} failed`;
    await print(`Fetched ${fetched.length} to ${flags.out} (${others})\n`);
  }
  if (failed.length > 0)
    throw new NomenError("SERVICE_FAILED", `${name(failed)} failed; run it again to go on`);
  // A search names no document, so none is owed.
  if (missing.length > 0 && !types) {
    throw new InputError("NO_TEXT", `Cellar has no text of ${name(missing)}; check the id and the language`);
  }
}

/** Ids pasted from a spreadsheet come with commas, quotation marks and line breaks. */
function splitList(text: string): string[] {
  return text.split(/[\s,;"]+/).filter(Boolean);
}

function name(ids: readonly string[]): string {
  return ids.length === 1 ? ids[0]! : `${ids[0]} and ${ids.length - 1} more`;
}
