import { type Document, InputError } from "@nomen/core";
import { formatDocument, streamDocuments } from "@nomen/datasets";
import { checkOneStdin } from "../check-inputs.js";
import { type Context, readOptions } from "../context.js";
import { print } from "../output.js";
import { type LinkerFlags, withLinker } from "./link-open.js";

export async function linkPredict(
  files: string[],
  flags: LinkerFlags & { top?: number },
  context: Context,
): Promise<void> {
  const { format, threshold, top, json } = flags;
  checkOneStdin(files);
  if (files.length === 0 && process.stdin.isTTY) {
    throw new InputError("BAD_USAGE", 'name a file, pipe mentions in, or give "-" to type them');
  }
  async function* documents(): AsyncGenerator<Document> {
    for (const file of files.length > 0 ? files : ["-"])
      yield* streamDocuments(file, readOptions(context, format));
  }

  await withLinker(flags, context, async (linker) => {
    let [count, mentions] = [0, 0];
    try {
      for await (const document of linker.linkAll(documents(), { threshold, top, signal: context.signal })) {
        const line = formatDocument(document);
        await print(json ? `${count === 0 ? "[" : ","}\n${line}` : `${line}\n`);
        count++;
        mentions += document.entities.length;
      }
    } finally {
      // Closed even after a bad record, so that what was linked before it can be read.
      if (json) await print(count === 0 ? "[]\n" : "\n]\n");
    }
    if (mentions === 0)
      context.status.warn('the input has no mention; "predict --kb" finds them in raw text');
  });
}
