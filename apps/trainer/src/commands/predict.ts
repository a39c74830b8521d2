import { rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "@nomen/core";
import type { PipelineOptions } from "@nomen/pipeline";
import type { Command } from "commander";
import type { Context } from "../context.js";
import { openInputs } from "../files/open-inputs.js";
import { withPipeline } from "../models/open-pipeline.js";
import { addSharedOptions, baseOption, precisionOption } from "../options/compute.js";
import { type InputFlags, withInput } from "../options/input.js";
import { addComponentOptions, addLinkingOptions } from "../options/linking.js";
import {
  addOutputOptions,
  minConfidenceOption,
  type OutputFlags,
  openOutput,
  outOption,
} from "../options/output.js";
import { queueOption, queueOptions } from "../options/queue.js";
import { addRecogniserOptions } from "../options/recogniser.js";
import { once } from "../options/values.js";

interface PredictFlags extends PipelineOptions, Omit<OutputFlags, "predicted"> {
  input: InputFlags;
  queue?: string;
  checkpoint?: string;
}

export function define(command: Command, context: Context): void {
  command.argument(
    "[files...]",
    "files or folders: text, PDF, Word, HTML, CSV, Excel, JSON lines and more (default: stdin)",
  );
  addRecogniserOptions(command).addOption(baseOption()).addOption(precisionOption());
  addLinkingOptions(command);
  addComponentOptions(command);
  addOutputOptions(command).addOption(outOption()).addOption(minConfidenceOption());
  command.addOption(queueOption("have the workers on this Redis or Valkey server do the work"));
  command.option(
    "--checkpoint <file>",
    "where --queue keeps results, to resume from (default: beside --out)",
    once,
  );
  addSharedOptions(command, "print one JSON array instead")
    .addHelpText(
      "after",
      `
Each entity has start, end, text, type and confidence. Offsets count UTF-16 units.
With --kb it has a link too: {id, confidence, candidates}, whose id is null for no entry,
and a group, which it shares with the other mentions of the same thing.
A bad record is reported and skipped, and the exit code is then 2.
With --queue and either --out or --checkpoint, a command that was stopped resumes when it is run again.

Examples:
  nomen predict --model model report.txt
  nomen predict --types "writer,book,award" report.txt
  nomen predict --kb products.kb --rules rules.jsonl tickets.csv
  nomen predict --model model --to text report.txt
  nomen predict --model model --out found.xlsx contracts/
  nomen predict --model model --text-column subject --text-column body --to mentions tickets.csv
  nomen predict --model model --to label-studio --out tasks.json reports/
  nomen predict --model model --kb companies.kb --aliases report.txt
  nomen predict --model model --kb wikidata:de bericht.txt
  nomen predict --model model --citations opinion.txt
  echo "The Rhine flows past Basel." | nomen predict --model dslim/bert-base-NER`,
    )
    .action((files, flags) => predict(files, withInput(flags), context));
}

async function predict(files: string[], flags: PredictFlags, context: Context): Promise<void> {
  const { input, to, rows, scheme, out, json, minConfidence, queue, checkpoint: named, ...settings } = flags;
  if (named !== undefined && queue === undefined)
    throw new InputError("BAD_USAGE", "--checkpoint goes with --queue");
  if (named !== undefined && out !== undefined && resolve(named) === resolve(out))
    throw new InputError("BAD_USAGE", "--checkpoint and --out must be two files");
  const { status, signal } = context;
  const write = await openOutput({ to, rows, scheme, out, json, minConfidence, predicted: true }, context);
  const documents = await openInputs(files, { ...input, textOnly: true }, context);
  try {
    if (queue === undefined)
      return await withPipeline(settings, context, (pipeline) =>
        write(pipeline.annotateAll(documents, { signal })),
      );
    const { annotateOnQueue } = await import("@nomen/queue");
    const checkpoint = named ?? checkpointOf(out);
    const onResume = (count: number): void =>
      status.say(`Resuming after ${count} documents, from ${checkpoint}.`);
    await write(
      annotateOnQueue(documents, { ...settings, ...queueOptions(queue, context), checkpoint, onResume }),
    );
    if (checkpoint) rmSync(checkpoint, { force: true });
  } finally {
    status.summariseWarnings();
  }
}

/** Hidden, so that it is never read as one of a folder's documents. A device or a pipe has none. */
function checkpointOf(out: string | undefined): string | undefined {
  if (out === undefined || out === "-" || out.startsWith("/dev/")) return undefined;
  if (statSync(out, { bigint: true, throwIfNoEntry: false })?.isFIFO()) return undefined;
  return join(dirname(out), `.${basename(out)}.checkpoint`);
}
