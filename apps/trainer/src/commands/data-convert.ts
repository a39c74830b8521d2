import { streamDocuments } from "@nomen/datasets";
import type { Context } from "../context.js";
import { type OutputFlags, openOutput } from "../write-output.js";
import { type ReadingFlags, readingOptions } from "./data-flags.js";

export async function convert(
  files: string[],
  flags: ReadingFlags & OutputFlags,
  context: Context,
): Promise<void> {
  const options = readingOptions(files, flags, context);
  const write = await openOutput(flags, files, context);
  await write(
    (async function* () {
      for (const file of files) yield* streamDocuments(file, options);
    })(),
  );
  context.status.summariseWarnings();
}
