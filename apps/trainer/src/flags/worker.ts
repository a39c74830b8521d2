import { type Command, Option } from "commander";
import type { Context } from "../context.js";
import { QUEUE_HELP } from "./queue.js";
import { wholeNumber } from "./shared.js";

export function addWorker(program: Command, context: Context): void {
  program
    .command("worker")
    .description("do the work of predict --queue and reproduce --queue, until stopped")
    .requiredOption("--queue <url>", "a Redis or Valkey server")
    .option("--lease <seconds>", "silence after which its task goes to another (default: 30)", wholeNumber(1))
    .addOption(new Option("--device <name>", "(default: auto)").choices(["auto", "cpu", "cuda", "webgpu"]))
    .option("--threads <n>", "cores to use (default: all)", wholeNumber(1))
    .addHelpText(
      "after",
      `${QUEUE_HELP}
The work names its models. A worker needs the same files at the same path, relative or absolute.

Example:
  nomen worker --queue redis://queue-host:6379
  nomen predict --queue redis://queue-host:6379 --model model corpus.jsonl > found.jsonl`,
    )
    .action(async (flags) => (await import("../commands/worker.js")).worker(flags, context));
}
