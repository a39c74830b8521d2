import type { Document } from "@nomen/core";
import { readLabelledDocuments } from "@nomen/datasets";
import { type DistillOptions, distillRecogniser, loadRecogniser } from "@nomen/recognition";
import type { Command } from "commander";
import type { Context } from "../context.js";
import { openInputs } from "../files/open-inputs.js";
import { addCheckpointOptions, followCheckpoints } from "../options/checkpoints.js";
import { addSharedOptions, baseOption } from "../options/compute.js";
import { type InputFlags, readOptions, withInput } from "../options/input.js";
import { readSettings } from "../options/settings.js";
import { once, wholeNumber } from "../options/values.js";
import { showTrainingProgress } from "../terminal/progress.js";
import { reportTraining } from "../terminal/report-training.js";

interface DistillFlags extends Omit<DistillOptions, "teacher" | "raw" | "train" | "dev" | "test"> {
  model: string;
  raw: string[];
  out: string;
  train?: string;
  dev?: string;
  test?: string;
  config?: string;
  input: InputFlags;
  json?: boolean;
}

export function define(command: Command, context: Context): void {
  command
    .requiredOption(
      "--model <folder|name>",
      "the teacher: a trained model, or a token classifier on the hub",
      once,
    )
    .addOption(baseOption())
    .requiredOption(
      "--raw <file|folder>",
      "unlabelled text like that which the student will read; may be repeated",
      (file, files: string[] = []) => [...files, file],
    )
    .requiredOption("--out <folder>", "where to save the student", once)
    .option("--train <file>", "gold labels to learn from too, such as the teacher's", once)
    .option("--dev <file>", "labelled sentences to score during training", once)
    .option("--test <file>", "labelled sentences to score at the end", once)
    .option(
      "--sentences <n>",
      "the most raw sentences that the teacher labels (default: 12000)",
      wholeNumber(1),
    )
    .option(
      "--encoder <name|folder>",
      "the student's, whole (default: the lowest 3 layers of the fast preset's)",
      once,
    )
    .option("--preset <name>", "make the student as train does, for a one-pass copy of a best model")
    .option("--epochs <n>", "passes over the labelled text (default: 3)", wholeNumber(1))
    .option("--seed <n>", "the same seed gives the same student (default: 0)", wholeNumber(0))
    .option("--config <file>", "further settings of the student, as JSON; flags override it", once);
  addSharedOptions(addCheckpointOptions(command), "print the result as JSON")
    .addHelpText(
      "after",
      `
Raw sentences that are also in --train, --dev or --test are left out.

Example:
  nomen distill --model model --raw reports/ --train labelled.conll --out student`,
    )
    .action((flags) => distill(withInput(flags), context));
}

async function distill(flags: DistillFlags, context: Context): Promise<void> {
  const { model, base, raw, train, dev, test, config, input, json, ...chosen } = flags;
  const { status, signal } = context;
  const stored = await readSettings(config);
  const read = async (file: string | undefined, heldOut = false): Promise<Document[] | undefined> =>
    file === undefined ? undefined : readLabelledDocuments(file, readOptions(context, { ...input, heldOut }));
  const data = {
    train: await read(train),
    dev: await read(dev, true),
    test: await read(test, true),
    raw: await openInputs(raw, { ...input, textOnly: true }, context),
  };
  const { device, threads } = flags;
  const teacher = await loadRecogniser(model, {
    base,
    device,
    threads,
    signal,
    onProgress: (progress) => status.download(progress),
  });
  const result = await followCheckpoints(context, (follow) =>
    distillRecogniser({
      ...stored,
      ...chosen,
      ...data,
      teacher,
      signal,
      onWarning: (message) => status.warn(message),
      onProgress(progress) {
        if (progress.kind === "labelling") {
          return status.advance("labelling", progress.sentences, progress.totalSentences);
        }
        follow(progress);
        showTrainingProgress(progress, status);
      },
    }),
  ).finally(() => teacher.dispose());
  await reportTraining(result, flags, status);
}
