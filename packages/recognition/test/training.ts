import { createRandom } from "@nomen/core";
import { readConfig, readEncoder } from "@nomen/encoders/internal";
import { openDevice } from "@nomen/runtime";
import { readDomain } from "../src/domains.js";
import { trainRecogniser } from "../src/index.js";
import { LinearTagger } from "../src/linear-tagger.js";
import { toExample } from "../src/tagger.js";
import { corpus } from "./corpus.js";
import { QUICK } from "./tiny-encoder.js";

/** A second thread only slows so small an encoder down. */
export const ONE_THREAD = { threads: 1 };

/** Trains on the tiny corpus. `events` has the progress and the warnings, in the order in which they came. */
export async function trainTiny(encoder, { onProgress, ...options } = {}) {
  const events = [];
  const result = await trainRecogniser({
    ...QUICK,
    ...ONE_THREAD,
    encoder,
    train: corpus(32),
    onWarning: (message) => events.push({ kind: "warning", message }),
    onProgress: (progress) => {
      events.push(progress);
      onProgress?.(progress);
    },
    ...options,
  });
  const warnings = events.filter(({ kind }) => kind === "warning").map(({ message }) => message);
  return { ...result, events, warnings };
}

export async function openEncoder(folder) {
  return readEncoder(folder, await readConfig(folder), { device: await openDevice(ONE_THREAD), train: {} });
}

export async function openTagger(folder, domains) {
  return new LinearTagger(await openEncoder(folder), domains, createRandom(0));
}

export function domainOf(documents, role = "target") {
  return readDomain(role, documents, () => {});
}

export function examplesOf(encoder, domain) {
  return domain.sentences.map((sentence) => toExample(encoder, domain, sentence));
}
