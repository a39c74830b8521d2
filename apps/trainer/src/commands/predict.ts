import type { Format } from "@nomen/datasets";
import type { Context } from "../context.js";
import { openInputs } from "../open-inputs.js";
import { type LinkingFlags, openModels } from "../open-models.js";
import { queueOptions } from "../queue-options.js";
import { type OutputFlags, openOutput } from "../write-output.js";

interface PredictFlags extends LinkingFlags, Omit<OutputFlags, "predicted"> {
  model: string;
  format?: Format;
  device?: string;
  threads?: number;
  precision?: 8 | 32;
  citations?: boolean;
  queue?: string;
}

export async function predict(files: string[], flags: PredictFlags, context: Context): Promise<void> {
  const { format, to, rows, scheme, out, json, queue, ...settings } = flags;
  const { status, signal } = context;
  const write = await openOutput({ to, rows, scheme, out, json, predicted: true }, files, context);
  const documents = await openInputs(files, format, context, out);
  if (queue !== undefined) {
    const { annotateOnQueue } = await import("@nomen/queue");
    const annotated = annotateOnQueue(documents, { ...settings, ...queueOptions(queue, context) });
    return write(annotated).finally(() => status.summariseWarnings());
  }
  const annotator = await openModels(settings, context);
  try {
    await write(annotator.annotateAll(documents, { signal }));
  } finally {
    status.summariseWarnings();
    annotator.dispose();
  }
}
