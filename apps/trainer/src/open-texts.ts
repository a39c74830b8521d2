import { InputError } from "@nomen/core";
import type { Format } from "@nomen/datasets";
import { listSources, STDIN, streamPassages } from "@nomen/datasets/internal";
import { checkOneStdin } from "./check-inputs.js";
import { type Context, readOptions } from "./context.js";

/** The raw text of some files and folders, or of stdin. Every name is checked before any file is read. */
export async function openTexts(
  sources: readonly string[],
  format: Format | undefined,
  context: Context,
): Promise<AsyncIterable<string>> {
  checkOneStdin(sources);
  if (sources.length === 0 && process.stdin.isTTY) {
    throw new InputError("BAD_USAGE", "name a file or a folder, or pipe the text in");
  }
  const options = readOptions(context, format);
  return streamPassages(await listSources(sources.length > 0 ? sources : [STDIN], options), options);
}
