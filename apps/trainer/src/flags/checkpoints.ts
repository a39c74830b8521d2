import type { Command } from "commander";
import { wholeNumber } from "./shared.js";

export function addCheckpointOptions(command: Command): Command {
  return command
    .option("--resume", "go on from the checkpoint that a stopped run left beside --out")
    .option(
      "--checkpoint-seconds <n>",
      "time between checkpoints (default: so that they take about 1% of it)",
      wholeNumber(0),
    );
}
