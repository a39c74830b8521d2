import { InputError } from "@nomen/core";
import {
  type Annotator,
  type BuildCorpusOptions,
  buildCorpus,
  type CorpusSummary,
  createDandelionAnnotator,
  createSpotlightAnnotator,
  type RemoteAnnotatorOptions,
  type SplitSummary,
} from "@nomen/eurlex";
import { checkOneStdin } from "../check-inputs.js";
import type { Context } from "../context.js";
import { print, printJson } from "../output.js";
import { plainTable } from "../plain-table.js";
import { percent } from "./link-score-table.js";

interface BuildFlags
  extends Pick<BuildCorpusOptions, "out" | "size" | "repeats" | "seed" | "eurovoc">,
    Omit<RemoteAnnotatorOptions, "timeoutSeconds"> {
  annotator: "offline" | "dandelion" | "spotlight";
  timeout?: number;
  json?: boolean;
}

const SERVICE_FLAGS = ["endpoint", "confidence", "rate", "retries", "timeout"] as const;

export async function eurlexBuild(
  inputs: string[],
  flags: BuildFlags,
  { status, signal }: Context,
): Promise<void> {
  checkOneStdin(inputs);
  const summary = await buildCorpus({
    ...flags,
    inputs,
    annotator: chooseAnnotator(flags),
    signal,
    onWarning: (message) => status.warn(message),
    onProgress: ({ done, total }) => status.advance("annotating", done, total),
  }).finally(() => status.summariseWarnings());
  if (flags.annotator === "offline" && flags.eurovoc === undefined) {
    status.say("Only citations were marked; --eurovoc adds the concepts of the EU's thesaurus.");
  }
  if (flags.json) return printJson(summary);
  await print(`${corpusTable(summary)}Wrote ${flags.out}, machine-labelled by ${summary.annotator}.\n`);
}

function chooseAnnotator(flags: BuildFlags): Annotator | undefined {
  const options = { ...flags, timeoutSeconds: flags.timeout };
  if (flags.annotator === "dandelion") return createDandelionAnnotator(options);
  if (flags.annotator === "spotlight") return createSpotlightAnnotator(options);
  const stray = SERVICE_FLAGS.find((flag) => flags[flag] !== undefined);
  if (stray) throw new InputError("BAD_USAGE", `--${stray} needs --annotator dandelion or spotlight`);
  return undefined;
}

function corpusTable({ splits }: CorpusSummary): string {
  const count = (number: number | undefined): string => number?.toLocaleString("en") ?? "no copy";
  const rows: Record<string, (split: SplitSummary) => string> = {
    Documents: ({ documents }) => count(documents),
    Mentions: ({ mentions }) => count(mentions),
    "Candidate recall": ({ candidateRecall }) => percent(candidateRecall),
    "Accuracy of the prior": ({ priorAccuracy }) => percent(priorAccuracy),
    Entities: ({ entities }) => count(entities),
    "  also in train": ({ sharedEntities }) => count(sharedEntities.train),
    "  also in dev": ({ sharedEntities }) => count(sharedEntities.dev),
    "  also in test": ({ sharedEntities }) => count(sharedEntities.test),
    "  also in AIDA's train": ({ sharedEntities }) => count(sharedEntities.aida),
  };
  return plainTable(
    ["", ...Object.keys(splits)],
    Object.entries(rows).map(([name, cell]) => [name, ...Object.values(splits).map(cell)]),
  );
}
