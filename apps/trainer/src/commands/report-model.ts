import type { Document } from "@nomen/core";
import { loadRecogniser } from "@nomen/recognition";
import type { ReportRun } from "@nomen/report";
import { sampleEntities } from "@nomen/report/internal";
import { openDevice } from "@nomen/runtime";
import { annotateGold } from "../annotate-gold.js";
import type { Context } from "../context.js";

export interface ModelFlags {
  device?: string;
  threads?: number;
  precision?: 8 | 32;
  seed?: number;
}

/** All that a report takes from a model, which is freed before the next is loaded. */
export async function runModel(
  model: string,
  gold: readonly Document[],
  { device, threads, precision, seed = 0 }: ModelFlags,
  context: Context,
): Promise<Omit<ReportRun, "name"> & { deviceName: string }> {
  const { status, signal } = context;
  const opened = await openDevice({ device, threads });
  status.say(`Running ${model} on ${opened.description}.`);
  const recogniser = await loadRecogniser(model, {
    device,
    threads,
    precision,
    signal,
    onProgress: (progress) => status.download(progress),
  });
  try {
    const { types, history, settings, predictAll } = recogniser;
    const predicted = await annotateGold({ types, annotateAll: predictAll }, gold, context);
    // Only the documents that the maps show are encoded again.
    const mapped = new Set(sampleEntities(gold, seed).map(({ document }) => document));
    const wanted = gold.map((document, place) => (mapped.has(place) ? document : { text: "" }));
    const vectors = await recogniser.entityVectors(wanted, { signal });
    return { predicted, history, settings, vectors, deviceName: opened.name };
  } finally {
    recogniser.dispose();
  }
}
