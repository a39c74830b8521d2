import type { Command } from "commander";
import type { Context } from "../context.js";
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
    .option("--word-vectors <name|path>", "(default: google-bert/bert-base-uncased)", once)
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores to use (default: all)", wholeNumber(1))
    .option("--json", "print the results as JSON");
}

export function addReproduce(program: Command, context: Context): void {
  const reproduce = program
    .command("reproduce")
    .description("rebuild a table of results from the data files");

  addExperiment(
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

  addExperiment(reproduce, "eurlex", "score the linker on EU law, and measure what transfer from AIDA adds")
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
