import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { type Document, InputError, unwritableFile } from "@nomen/core";
import { readLabelledDocuments } from "@nomen/datasets";
import { writeFileAtomic } from "@nomen/io";
import { pairDocuments } from "@nomen/metrics";
import { createReport, type ReportRun } from "@nomen/report";
import { checkRunCount, sampleEntities } from "@nomen/report/internal";
import type { Command } from "commander";
import type { Context } from "../context.js";
import { nameRuns } from "../files/name-runs.js";
import { annotateGold } from "../models/annotate-gold.js";
import { addSharedOptions, baseOption, precisionOption } from "../options/compute.js";
import { FILES_HELP, type InputFlags, readOptions, withInput } from "../options/input.js";
import { once, wholeNumber } from "../options/values.js";
import { printJson } from "../terminal/print.js";

interface ReportFlags extends ModelFlags {
  gold: string;
  out: string;
  title?: string;
  input: InputFlags;
  json?: boolean;
}

export function define(command: Command, context: Context): void {
  // One list for both flags, since the order of the runs matters.
  const sources: RunSource[] = [];
  const add =
    (kind: RunSource["kind"]) =>
    (text: string, earlier: string[] = []) => {
      sources.push({ kind, path: once(text, undefined) });
      return [...earlier, text];
    };

  command
    .requiredOption("--gold <file>", "the right answers", once)
    .requiredOption("--out <file>", "the page to write, such as report.html", once)
    .option("--model <folder|name>", "a run: a trained model; may be repeated", add("model"))
    .option(
      "--predicted <file>",
      "a run: predictions for the same documents; may be repeated",
      add("predicted"),
    )
    .addOption(baseOption())
    .option("--title <text>", "the page's heading", once)
    .option("--seed <n>", "of t-SNE (default: 0)", wholeNumber(0))
    .addOption(precisionOption());
  addSharedOptions(command, "print the page's path and the runs' names as JSON")
    .addHelpText(
      "after",
      `${FILES_HELP}

It takes up to 8 runs, and compares the others with the first. Only a model brings learning curves and t-SNE.

Examples:
  nomen report --gold test.conll --model model --out report.html
  nomen report --gold test.conll --model joint --model joint-mocl --predicted old.jsonl --out report.html`,
    )
    .action(({ model, predicted, ...flags }) => report(sources, withInput(flags), context));
}

interface RunSource {
  kind: "model" | "predicted";
  path: string;
}

async function report(sources: readonly RunSource[], flags: ReportFlags, context: Context): Promise<void> {
  const { out, title, seed, input, json } = flags;
  const { status, signal } = context;
  if (sources.length === 0)
    throw new InputError("BAD_USAGE", "say what to report on: --model or --predicted");
  checkRunCount(sources.length);
  // A slip of the hand must not put a page in place of someone's labels.
  if (!/\.html?$/i.test(out))
    throw new InputError("BAD_USAGE", "the page's name must end in .html", { file: out });
  const refuseOut = (cause: unknown): never => {
    throw unwritableFile(out, cause);
  };

  // The files come first, so that a fault in one does not wait for the models.
  const gold = await readLabelledDocuments(flags.gold, readOptions(context, { ...input, heldOut: true }));
  const saved: Document[][] = [];
  for (const [place, { kind, path }] of sources.entries()) {
    if (kind === "model") continue;
    saved[place] = await readLabelledDocuments(
      path,
      readOptions(context, { ...input, format: undefined, encoding: undefined }),
    );
    pairDocuments(gold, saved[place]);
  }
  status.summariseWarnings();
  await mkdir(dirname(out), { recursive: true }).catch(refuseOut);

  const names = nameRuns(sources.map(({ path }) => path));
  const runs: ReportRun[] = [];
  let device: "cpu" | "webgpu" = "cpu";
  for (const [place, { path }] of sources.entries()) {
    const [name, predicted] = [names[place]!, saved[place]];
    if (predicted) {
      runs.push({ name, predicted });
      continue;
    }
    const { deviceName, ...run } = await runModel(path, gold, flags, context);
    runs.push({ name, ...run });
    if (deviceName === "webgpu") device = deviceName;
  }

  const page = await createReport({
    gold,
    runs,
    title,
    seed,
    device,
    signal,
    onProgress: ({ run, step, steps }) => status.advance(`t-SNE of ${run}`, step, steps),
  });
  await writeFileAtomic(out, page).catch(refuseOut);
  status.say(`Saved ${out}.`);
  if (json) await printJson({ out, runs: names });
}

interface ModelFlags {
  base?: string;
  device?: string;
  threads?: number;
  precision?: 8 | 32;
  seed?: number;
}

/** All that a report takes from a model, which is freed before the next is loaded. */
async function runModel(
  model: string,
  gold: readonly Document[],
  { base, device, threads, precision, seed = 0 }: ModelFlags,
  context: Context,
): Promise<Omit<ReportRun, "name"> & { deviceName: string }> {
  const { status, signal } = context;
  // Only a model needs a tensor library.
  const { openDevice } = await import("@nomen/runtime");
  const { loadRecogniser } = await import("@nomen/recognition");
  const opened = await openDevice({ device, threads });
  status.say(`Running ${model} on ${opened.description}.`);
  const recogniser = await loadRecogniser(model, {
    base,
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
