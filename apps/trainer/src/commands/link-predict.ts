import { formatDocument } from "@nomen/datasets";
import type { LinkedDocument } from "@nomen/linking";
import type { Context } from "../context.js";
import { openInputs } from "../open-inputs.js";
import { printLines } from "../output.js";
import { type LinkerFlags, withLinker } from "./link-open.js";

export async function linkPredict(
  files: string[],
  flags: LinkerFlags & { top?: number },
  context: Context,
): Promise<void> {
  const { format, threshold, top, json } = flags;
  const { status, signal } = context;
  const documents = await openInputs(files, format, context);
  await withLinker(flags, context, async (linker) => {
    let mentions = 0;
    const toLine = (document: LinkedDocument): string => {
      mentions += document.entities.length;
      return formatDocument(document);
    };
    await printLines(linker.linkAll(documents, { threshold, top, signal }), toLine, json);
    if (mentions === 0) status.warn('the input has no mention; "predict --kb" finds them in raw text');
  });
}
