import type { Command } from "commander";
import type { Context } from "../context.js";
import { once, wholeNumber } from "./shared.js";

export function addBench(program: Command, context: Context): void {
  program
    .command("bench")
    .description("measure speed and memory on this machine, beside PyTorch if Python has it")
    .option("--random", "use random weights and words of the same size, and no network")
    .option("--race", "also train both to the end, and compare their times and scores")
    .option("--train <file>", "labelled sentences to train on (default: crossner:music)", once)
    .option("--test <file>", "labelled sentences to predict (default: crossner:music:test)", once)
    .option("--encoder <name|folder>", "the encoder of both (default: bert-base-cased)", once)
    .option(
      "--python <program>",
      "a Python with torch and transformers (default: python3, if it has them)",
      once,
    )
    .option("--rounds <n>", "how often to alternate the two (default: 2)", wholeNumber(1))
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores for both to use (default: all)", wholeNumber(1))
    .option("--json", "print the figures as JSON")
    .addHelpText("after", "\nOn 2 cores a round takes about 5 minutes, and the race 13.")
    .action(async (flags) => (await import("../commands/bench.js")).bench(flags, context));
}
