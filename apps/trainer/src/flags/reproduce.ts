import { type Command, Option } from "commander";
import type { Context } from "../context.js";
import { queueOption } from "./queue.js";
import { once, wholeNumber } from "./shared.js";

function names(text: string, previous: string[] = []): string[] {
  return [...new Set([...previous, ...text.split(",").map((name) => name.trim())])];
}

function addExperiment(reproduce: Command, name: string, description: string): Command {
  return reproduce
    .command(name)
    .description(description)
    .option("--data <folder>", "your copy of the sets (default: NOMEN_DATA)", once)
    .option("--out <folder>", `where finished runs are kept, to go on from (default: ${name}-runs)`, once)
    .option("--seeds <n>", "runs to average (default: 3)", wholeNumber(1))
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores to use (default: all)", wholeNumber(1))
    .addOption(queueOption("have the runs made by the workers on this Redis or Valkey server"))
    .option("--json", "print the results as JSON");
}

function addLinkingExperiment(reproduce: Command, name: string, description: string): Command {
  return addExperiment(reproduce, name, description).option(
    "--word-vectors <name|path>",
    "(default: google-bert/bert-base-uncased)",
    once,
  );
}

function addMocl(reproduce: Command, context: Context): void {
  addExperiment(
    reproduce,
    "mocl",
    "train the MoCL paper's recognisers, or our presets, and score them on CrossNER",
  )
    .option(
      "--parts <names>",
      "some of main, negatives, bridges and gamma, parted by commas (default: main)",
      names,
    )
    .option("--domains <names>", "some of politics, science, music, literature and ai (default: all)", names)
    .option("--systems <names>", "see below (default: the paper's five; in a sweep, modular-mocl)", names)
    .addOption(
      new Option("--schedule <name>", "of the paper's systems (default: short)").choices(["short", "paper"]),
    )
    .addOption(new Option("--split <name>", "the set to score (default: test)").choices(["dev", "test"]))
    .option("--adapted <folder>", "holds an adapted encoder for each domain, as music/ and ai/", once)
    .option("--encoder <name|folder>", "one encoder for every run (default: each system's own)", once)
    .option("--epochs <n>", "(default: each system's own)", wholeNumber(1))
    .addHelpText(
      "after",
      `
Systems:
  sequential, joint, joint-mocl, modular, modular-mocl   the paper's, which learn from Twitter too
  fast, default, best                                    our presets, with no source and no dev set

Sets that the data folder lacks are downloaded. Each run keeps run.json and predictions.jsonl.

Examples:
  nomen reproduce mocl --domains music --seeds 1
  nomen reproduce mocl --systems default --split dev
  nomen reproduce mocl --parts negatives,bridges,gamma --domains music --systems joint-mocl`,
    )
    .action(async (flags) => (await import("../commands/reproduce-mocl.js")).reproduce(flags, context));
}

export function addReproduce(program: Command, context: Context): void {
  const reproduce = program
    .command("reproduce")
    .description("rebuild a table of results from the data files");

  addMocl(reproduce, context);

  addLinkingExperiment(
    reproduce,
    "aida",
    "train the linkers on AIDA-CoNLL, and score them on it and on MSNBC, AQUAINT and ACE2004",
  )
    .option(
      "--systems <names>",
      "some of prior, untrained, local, global, default, local-paper and global-paper, parted by commas",
      names,
    )
    .addHelpText(
      "after",
      `
The data folder holds aida-conll, aida-candidates, wned, wned-candidates and entity-descriptions.

Example:
  nomen reproduce aida --data ~/data --systems prior,default --seeds 1`,
    )
    .action(async (flags) => (await import("../commands/reproduce.js")).reproduce(flags, context));

  addLinkingExperiment(
    reproduce,
    "eurlex",
    "score the linker on EU law, and measure what transfer from AIDA adds",
  )
    .option("--parts <names>", "some of bench, transfer and paper, parted by commas (default: all)", names)
    .option("--sets <names>", "cases, acts or both, for bench and transfer (default: both)", names)
    .addHelpText(
      "after",
      `
Parts, and what each reads from the data folder:
  bench     the default linker beside two baselines: eurlex-bench
  transfer  from AIDA beside single training, by training mentions: also the sets of reproduce aida
  paper     Elnaggar, Otto and Matthes, with one seed: eurlex-sum, eurovoc and the sets of reproduce aida

Example:
  nomen reproduce eurlex --data ~/data --parts bench --sets acts --seeds 1`,
    )
    .action(async (flags) => (await import("../commands/reproduce-eurlex.js")).reproduce(flags, context));
}
