import { type Document, InputError } from "@nomen/core";
import { type Format, formatDocument, streamDocuments } from "@nomen/datasets";
import { checkSource } from "@nomen/datasets/internal";
import { checkOneStdin } from "../check-inputs.js";
import { type Context, readOptions } from "../context.js";
import { type LinkingFlags, openModels } from "../open-models.js";
import { printLines } from "../output.js";

interface PredictFlags extends LinkingFlags {
  model: string;
  format?: Format;
  device?: string;
  threads?: number;
  precision?: 8 | 32;
  citations?: boolean;
  json?: boolean;
}

export async function predict(files: string[], flags: PredictFlags, context: Context): Promise<void> {
  const { format, json, ...settings } = flags;
  const { status, signal } = context;
  checkOneStdin(files);
  if (files.length === 0 && process.stdin.isTTY) {
    throw new InputError("BAD_USAGE", 'name a file, pipe text in, or give "-" to type it');
  }
  async function* documents(): AsyncGenerator<Document> {
    for (const file of files.length > 0 ? files : ["-"])
      yield* streamDocuments(file, readOptions(context, format));
  }

  // Before the model, so that a slip in a name costs no download.
  for (const file of files) await checkSource(file, readOptions(context, format));
  const annotator = await openModels(settings, context);
  try {
    await printLines(annotator.annotateAll(documents(), { signal }), formatDocument, json);
  } finally {
    status.summariseWarnings();
    annotator.dispose();
  }
}
