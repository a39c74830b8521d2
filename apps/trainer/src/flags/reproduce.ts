import type { Command } from "commander";
import type { Context } from "../context.js";
import { once, wholeNumber } from "./shared.js";

export function addReproduce(program: Command, context: Context): void {
  program
    .command("reproduce")
    .description("rebuild a table of results from the data files")
    .command("aida")
    .description("train the linkers on AIDA-CoNLL, and score them on it and on MSNBC, AQUAINT and ACE2004")
    .option("--data <folder>", "your copy of the sets (default: NOMEN_DATA)", once)
    .option("--out <folder>", "where finished runs are kept, to go on from (default: aida-runs)", once)
    .option("--seeds <n>", "runs to average (default: 3)", wholeNumber(1))
    .option(
      "--systems <names>",
      "some of prior, untrained, local, global, default, local-paper and global-paper, parted by commas",
      (names) => names.split(",").map((name) => name.trim()),
    )
    .option("--word-vectors <name|path>", "(default: google-bert/bert-base-uncased)", once)
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores to use (default: all)", wholeNumber(1))
    .option("--json", "print every run as JSON")
    .addHelpText(
      "after",
      `
The data folder holds aida-conll, aida-candidates, wned, wned-candidates and entity-descriptions.

Example:
  nomen reproduce aida --data ~/data --systems prior,default --seeds 1`,
    )
    .action(async (flags) => (await import("../commands/reproduce.js")).reproduce(flags, context));
}
