import { type ExportOptions, exportRecogniser } from "@nomen/recognition";
import type { Context } from "../context.js";
import { print, printJson } from "../output.js";
import { plainTable } from "../plain-table.js";

interface ExportFlags extends Pick<ExportOptions, "model" | "out" | "precision"> {
  json?: boolean;
}

export async function exportModel(
  { json, ...flags }: ExportFlags,
  { status, signal }: Context,
): Promise<void> {
  const { files } = await exportRecogniser({
    ...flags,
    signal,
    onProgress(progress) {
      if (progress.kind === "download") status.download(progress);
      else
        status.advance(
          `writing the ${progress.precision}-bit graph`,
          progress.weights,
          progress.totalWeights,
        );
    },
  });
  status.say(`Saved ${flags.out}. "nomen export --help" shows how transformers.js gets entities from it.`);
  if (json) return printJson({ out: flags.out, files });
  const rows = files.map(({ path, bytes }) => [path, bytes.toLocaleString("en")]);
  await print(plainTable(["file", "bytes"], rows));
}
