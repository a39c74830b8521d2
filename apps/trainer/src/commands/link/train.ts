import { readJsonFile } from "@nomen/io";
import { openKnowledgeBase } from "@nomen/knowledge";
import { type LinkerSettings, trainLinker } from "@nomen/linking";
import { checkSettings } from "@nomen/linking/internal";
import type { CheckpointOptions } from "@nomen/runtime";
import type { Command } from "commander";
import type { Context } from "../../context.js";
import { keepKnownLinks } from "../../models/known-links.js";
import { addCheckpointOptions, followCheckpoints } from "../../options/checkpoints.js";
import { addSharedOptions } from "../../options/compute.js";
import { withInput } from "../../options/input.js";
import { skipUnknownOption } from "../../options/linking.js";
import { once, wholeNumber } from "../../options/values.js";
import { print, printJson } from "../../terminal/print.js";
import { showLinkerProgress } from "../../terminal/progress.js";
import { formatDuration } from "../../terminal/status-line.js";
import { linkScoreTable } from "../../terminal/tables.js";
import { addKbOptions, LINKS_HELP, type LinkFlags, readLinked } from "./shared.js";

interface LinkTrainFlags extends LinkFlags, CheckpointOptions, Partial<LinkerSettings> {
  train: string;
  out: string;
  dev?: string;
  from?: string;
  config?: string;
}

export function define(command: Command, context: Context): void {
  addKbOptions(command)
    .requiredOption("--train <file>", "linked mentions", once)
    .requiredOption("--out <folder>", "where to save the linker", once)
    .option("--dev <file>", "linked mentions to stop and calibrate on (default: a tenth of --train)", once)
    .addOption(skipUnknownOption())
    .option("--recipe <name>", "default, local (attention) or global (CRF)")
    .option("--schedule <name>", "for local and global: short (the default) or paper")
    .option("--from <folder>", "a linker to continue from, even one for another knowledge base", once)
    .option("--tune <part>", "with --from: all (the default) or output")
    .option("--epochs <n>", "the most passes over the training set (default: by its size)", wholeNumber(1))
    .option("--seed <n>", "the same seed gives the same linker (default: 0)", wholeNumber(0))
    .option("--config <file>", "further settings, as JSON; flags override it", once);
  addSharedOptions(addCheckpointOptions(command), "print the result as JSON")
    .addHelpText(
      "after",
      `${LINKS_HELP}

Examples:
  nomen link train --kb things.kb --train linked.jsonl --out linker
  nomen link train --kb cases.kb --train cases.jsonl --from linker --tune output --out legal-linker`,
    )
    .action((flags) => linkTrain(withInput(flags), context));
}

async function linkTrain(flags: LinkTrainFlags, context: Context): Promise<void> {
  const { kb, train, dev, config, input: _, skipUnknown, json, ...chosen } = flags;
  const { status, signal } = context;
  const stored = config === undefined ? {} : await readJsonFile(config, { encoding: undefined });
  checkSettings(stored, config);

  const knowledgeBase = openKnowledgeBase(kb, { onWarning: (message) => context.status.warn(message) });
  try {
    const data = {
      train: await readLinked(train, flags, context),
      dev: dev === undefined ? undefined : await readLinked(dev, flags, context, true),
    };
    for (const documents of [data.train, data.dev ?? []])
      keepKnownLinks(documents, knowledgeBase, { skipUnknown }, context);
    const { linker, history } = await followCheckpoints(context, (follow) =>
      trainLinker({
        ...stored,
        ...chosen,
        ...data,
        knowledgeBase,
        signal,
        onWarning: (message) => status.warn(message),
        onProgress: (progress) => {
          follow(progress);
          showLinkerProgress(progress, status);
        },
      }),
    );
    status.say(`Saved ${flags.out} after ${formatDuration(process.uptime())}.`);
    const scores = data.dev && (await linker.evaluate(data.dev, { threshold: 0, signal }));
    linker.dispose();

    const { settings } = linker;
    if (json) await printJson({ out: flags.out, seconds: process.uptime(), settings, history, dev: scores });
    else if (scores) await print(`${linkScoreTable(scores)}On the dev set, with every mention linked.\n`);
  } finally {
    knowledgeBase.close();
  }
}
