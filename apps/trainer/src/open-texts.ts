import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@nomen/core";
import { unreadableFile } from "@nomen/core/internal";
import type { Format, ReadOptions } from "@nomen/datasets";
import { checkSource, detectFormat, READERS, STDIN, streamWith } from "@nomen/datasets/internal";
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
  const listed = format === "wned" ? sources : (await Promise.all(sources.map(listFiles))).flat();
  const files = sources.length > 0 ? listed : [STDIN];
  const options = readOptions(context, format);
  for (const file of files) await checkSource(file, options);
  return (async function* () {
    for (const file of files) yield* readTexts(file, options);
  })();
}

async function listFiles(source: string): Promise<string[]> {
  if (source === STDIN || !(await stat(source).catch(() => undefined))?.isDirectory()) return [source];
  const files = await walk(source);
  if (files.length === 0) throw new InputError("EMPTY_FILE", "is a folder with no files", { file: source });
  return files.sort();
}

async function walk(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((cause: unknown) => {
    throw unreadableFile(folder, cause);
  });
  const found = entries
    .filter(({ name }) => !name.startsWith("."))
    .map((entry) => (entry.isDirectory() ? walk(join(folder, entry.name)) : [join(folder, entry.name)]));
  return (await Promise.all(found)).flat();
}

/** A corpus is often one text file, far longer than a document may be, so plain text goes a line at a time. */
async function* readTexts(file: string, options: ReadOptions): AsyncGenerator<string> {
  const parts = streamWith(file, options, (input, given) => {
    const format = given ?? detectFormat(input.head);
    return format === "text" ? input.lines : READERS[format](input);
  });
  for await (const { text } of parts) yield text;
}
