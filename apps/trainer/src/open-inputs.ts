import { fstatSync, statSync } from "node:fs";
import { type Document, InputError } from "@nomen/core";
import type { Format } from "@nomen/datasets";
import { listSources, streamSources } from "@nomen/datasets/internal";
import { checkOneStdin } from "./check-inputs.js";
import { type Context, readOptions } from "./context.js";

// After a pipe's stat without bigint, Node stops resolving links, and so fails to find pnpm's packages.
const STAT = { bigint: true, throwIfNoEntry: false } as const;

/**
 * The documents of some files and folders, or of stdin. A bad record is reported and skipped, and the command
 * then ends with 2. Call it before a model loads, so that a slip in a name costs no download.
 * @param out - Where the results go, if not to stdout.
 */
export async function openInputs(
  files: readonly string[],
  format: Format | undefined,
  context: Context,
  out?: string,
): Promise<AsyncIterable<Document>> {
  checkOneStdin(files);
  if (files.length === 0 && process.stdin.isTTY) {
    throw new InputError("BAD_USAGE", 'name a file, pipe the input in, or give "-" to type it');
  }
  const options = readOptions(context, format);
  const sources = await listSources(files.length > 0 ? files : ["-"], options);
  // Results that go into a folder being read would be read in their turn, without end.
  const results = fstatSync(process.stdout.fd, STAT);
  const others = sources.filter(({ path, name }) => {
    const status = name === undefined ? undefined : statSync(path, STAT);
    return !status || status.ino !== results.ino || status.dev !== results.dev;
  });
  let [hasBad, hasSound] = [false, false];
  const documents = streamSources(others, {
    ...options,
    onBadRecord({ message }) {
      context.status.say(`error: ${message}`);
      process.exitCode = 2;
      hasBad = true;
    },
  });
  return (async function* () {
    for await (const document of documents) {
      hasSound = true;
      yield document;
    }
    // Earlier results must not give way to none.
    if (hasBad && !hasSound && out !== undefined && out !== "-") {
      throw new InputError("BAD_RECORD", "is not written, since no record could be read", { file: out });
    }
  })();
}
