import { type Document, InputError } from "@nomen/core";
import { type Format, streamDocuments } from "@nomen/datasets";
import { checkSource } from "@nomen/datasets/internal";
import { checkOneStdin } from "./check-inputs.js";
import { type Context, readOptions } from "./context.js";

/** The documents of some files, or of stdin. Call it before a model loads, so that a slip in a name costs no download. */
export async function openInputs(
  files: readonly string[],
  format: Format | undefined,
  context: Context,
): Promise<AsyncIterable<Document>> {
  checkOneStdin(files);
  if (files.length === 0 && process.stdin.isTTY) {
    throw new InputError("BAD_USAGE", 'name a file, pipe the input in, or give "-" to type it');
  }
  const options = readOptions(context, format);
  for (const file of files) await checkSource(file, options);
  return (async function* () {
    for (const file of files.length > 0 ? files : ["-"]) yield* streamDocuments(file, options);
  })();
}
