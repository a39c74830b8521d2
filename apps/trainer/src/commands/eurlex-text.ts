import { readPage } from "@nomen/eurlex/internal";
import type { Context } from "../context.js";
import { print, printLines } from "../output.js";
import { readEach } from "./eurlex-files.js";

export async function eurlexText(
  files: string[],
  { json }: { json?: boolean },
  context: Context,
): Promise<void> {
  const pages = readEach(
    files,
    async function* (file) {
      yield await readPage(file, context.signal);
    },
    context,
  );
  if (json) return printLines(pages, JSON.stringify, true);
  let gap = "";
  for await (const { text } of pages) {
    await print(`${gap}${text}\n`);
    gap = "\n";
  }
}
