import { type Format, formatDocument } from "@nomen/datasets";
import type { Context } from "../context.js";
import { openInputs } from "../open-inputs.js";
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
  const documents = await openInputs(files, format, context);
  const annotator = await openModels(settings, context);
  try {
    await printLines(annotator.annotateAll(documents, { signal }), formatDocument, json);
  } finally {
    status.summariseWarnings();
    annotator.dispose();
  }
}
