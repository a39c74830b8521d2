import { type Document, InputError } from "@nomen/core";
import { checkData, type FindingKind, readLabelledDocuments } from "@nomen/datasets";
import { checkSettings, type MoclSettings, type SettingsInput, trainRecogniser } from "@nomen/recognition";
import type { CheckpointOptions } from "@nomen/runtime";
import type { Command } from "commander";
import type { Context } from "../context.js";
import { addCheckpointOptions, followCheckpoints } from "../options/checkpoints.js";
import { addSharedOptions, baseOption } from "../options/compute.js";
import { FILES_HELP, type InputFlags, readOptions, withInput } from "../options/input.js";
import { readSettings } from "../options/settings.js";
import { decimal, once, wholeNumber } from "../options/values.js";
import { showTrainingProgress } from "../terminal/progress.js";
import { reportTraining } from "../terminal/report-training.js";

interface TrainFlags
  extends CheckpointOptions,
    Pick<
      SettingsInput,
      | "recipe"
      | "preset"
      | "schedule"
      | "encoder"
      | "epochs"
      | "seed"
      | "passPieces"
      | "adapterRank"
      | "entityAdapter"
      | "cloze"
    >,
    Partial<Pick<MoclSettings, "bridge" | "negatives" | "temperature" | "momentum">> {
  train: string;
  out: string;
  dev?: string;
  test?: string;
  source?: string[];
  from?: string;
  base?: string;
  keepTypes?: boolean;
  adapterOnly?: boolean;
  mocl?: boolean;
  gamma?: number;
  config?: string;
  input: InputFlags;
  device?: string;
  threads?: number;
  json?: boolean;
}

export function define(command: Command, context: Context): void {
  command
    .requiredOption("--train <file>", "labelled sentences; 100 to 200 are enough", once)
    .requiredOption("--out <folder>", "where to save the model", once)
    .option("--dev <file>", "labelled sentences to score during training", once)
    .option("--test <file>", "labelled sentences to score at the end", once)
    .option(
      "--source <file>",
      "another labelled domain to learn from; may be repeated",
      (file, files: string[] = []) => [...files, file],
    )
    .option("--from <folder>", "a trained model to go on from, also with new types", once)
    .addOption(baseOption())
    .option("--keep-types", "with --from: still find its types, though --train labels only others")
    .option("--preset <name>", "fast, default or best: how much time to spend on accuracy")
    .option(
      "--recipe <name>",
      "default, plain (stock fine-tuning), or the MoCL paper's sequential, joint or modular",
    )
    .option("--mocl", "add momentum contrastive transfer")
    .option("--no-mocl", "leave it out (the default)")
    .option("--bridge <name>", "MoCL's keys: entity, label or both (default: both)")
    .option("--negatives <n>", "MoCL's N, the negative keys of a sentence (default: 2)", wholeNumber(1))
    .option("--gamma <x>", "MoCL's γ, the weight of its loss (default: 1)", decimal)
    .option("--temperature <x>", "MoCL's τ (default: 0.07)", decimal)
    .option("--momentum <x>", "MoCL's m (default: 0.99, and 0.999 under the paper schedule)", decimal)
    .option("--schedule <name>", "for the paper's recipes: short (the default) or paper")
    .option(
      "--encoder <name|folder>",
      "a folder, or NAME or NAME@REVISION on the hub (default: by recipe, preset and language)",
      once,
    )
    .option(
      "--adapter-rank <n>",
      "train low-rank adapters over a frozen 8-bit encoder; 0 trains its own weights (default: 16 under the default recipe, otherwise 0)",
      wholeNumber(0),
    )
    .option(
      "--entity-adapter <folder>",
      "start from one that pretrain made (default: the shipped one that fits)",
      once,
    )
    .option("--no-entity-adapter", "start from the bare encoder")
    .option("--cloze", "type each span again in a second pass (the default under the best preset)")
    .option("--no-cloze", "keep to one pass")
    .option("--adapter-only", "save the adapters without the encoder, which is then needed to load them")
    .option("--epochs <n>", "passes over the training set (default: by recipe and size)", wholeNumber(1))
    .option("--seed <n>", "the same seed gives the same model (default: 0)", wholeNumber(0))
    .option(
      "--pass-pieces <n>",
      "split batches into passes of this size, to save memory (default: 512 or 1024, by recipe)",
      wholeNumber(1),
    )
    .option("--config <file>", "further settings, as JSON; flags override it", once);
  addSharedOptions(addCheckpointOptions(command), "print the result as JSON")
    .addHelpText(
      "after",
      `${FILES_HELP}

Examples:
  nomen train --train labelled.conll --out model
  nomen train --train crossner:music --test crossner:music:test --out model
  nomen train --train crossner:music --source twitter --recipe joint --mocl --out model`,
    )
    .action((flags) => train(withInput(flags), context));
}

async function train(flags: TrainFlags, context: Context): Promise<void> {
  const { train, dev, test, source = [], from, out, config, input, device, threads, json, ...rest } = flags;
  const {
    bridge,
    negatives,
    gamma: weight,
    temperature,
    momentum,
    resume,
    checkpointSeconds,
    base,
    adapterOnly,
    keepTypes,
    ...chosen
  } = rest;
  const { status, signal } = context;
  const settings = await mergeSettings(config, chosen, { bridge, negatives, weight, temperature, momentum });
  const read = (file: string, heldOut = false): Promise<Document[]> =>
    readLabelledDocuments(file, readOptions(context, { ...input, heldOut }));

  const data = {
    train: await read(train),
    dev: dev === undefined ? undefined : await read(dev, true),
    test: test === undefined ? undefined : await read(test, true),
    sources: [] as Document[][],
  };
  // In turn: after one has failed, a read of stdin beside it would keep the process waiting.
  for (const file of source) data.sources.push(await read(file));
  await checkTrainingData(data, context);

  const result = await followCheckpoints(context, (follow) =>
    trainRecogniser({
      ...settings,
      ...data,
      from,
      base,
      keepTypes,
      out,
      adapterOnly,
      resume,
      checkpointSeconds,
      device,
      threads,
      signal,
      onWarning: (message) => status.warn(message),
      onProgress: (progress) => {
        follow(progress);
        showTrainingProgress(progress, status);
      },
    }),
  );
  await reportTraining(result, { out, json }, status);
}

async function mergeSettings(
  file: string | undefined,
  flags: SettingsInput,
  moclFlags: Partial<MoclSettings>,
): Promise<SettingsInput> {
  checkSettings({ ...flags, mocl: moclFlags });
  const stored = await readSettings(file);
  const given = Object.entries(moclFlags).filter(([, value]) => value !== undefined);
  if (given.length > 0 && flags.mocl === false) {
    throw new InputError("BAD_SETTING", "--no-mocl cannot go with a setting of MoCL");
  }
  if (!flags.mocl && given.length === 0) return { ...stored, ...flags };
  // Each of these flags turns MoCL on, without undoing the file's other settings for it.
  const kept = typeof stored.mocl === "object" ? stored.mocl : {};
  return { ...stored, ...flags, mocl: { ...kept, ...Object.fromEntries(given) } };
}

/** Training itself warns of missing types and of the spans that it moves or leaves out. */
const LEFT_TO_TRAINING: readonly FindingKind[] = ["missing-type", "misaligned", "overlapping"];

/** Warns of the first finding of each kind that `data check` would list. */
async function checkTrainingData(
  { train, dev = [], test = [] }: { train: Document[]; dev?: Document[]; test?: Document[] },
  { status, signal }: Context,
): Promise<void> {
  const { counts, findings } = await checkData([train, dev, test], { most: 1, signal });
  for (const { kind, message } of findings) {
    if (LEFT_TO_TRAINING.includes(kind)) continue;
    const more = counts[kind] - 1;
    status.warn(more === 0 ? message : `${message}; "nomen data check" lists ${more} more like it`);
  }
}
