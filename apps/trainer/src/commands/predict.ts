import type { Format } from "@nomen/datasets";
import type { Context } from "../context.js";
import { openInputs } from "../open-inputs.js";
import { type LinkingFlags, openModels } from "../open-models.js";
import { type OutputFlags, openOutput } from "../write-output.js";

interface PredictFlags extends LinkingFlags, Omit<OutputFlags, "predicted"> {
  model: string;
  format?: Format;
  device?: string;
  threads?: number;
  precision?: 8 | 32;
  citations?: boolean;
}

export async function predict(files: string[], flags: PredictFlags, context: Context): Promise<void> {
  const { format, to, rows, scheme, out, json, ...settings } = flags;
  const { status, signal } = context;
  const write = await openOutput({ to, rows, scheme, out, json, predicted: true }, files, context);
  const documents = await openInputs(files, format, context, out);
  const annotator = await openModels(settings, context);
  try {
    await write(annotator.annotateAll(documents, { signal }));
  } finally {
    status.summariseWarnings();
    annotator.dispose();
  }
}
