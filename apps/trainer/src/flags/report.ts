import type { Command } from "commander";
import type { Context } from "../context.js";
import { addSharedOptions, FILES_HELP, once, precisionOption, wholeNumber } from "./shared.js";

export interface RunSource {
  kind: "model" | "predicted";
  path: string;
}

export function addReport(program: Command, context: Context): void {
  // One list for both flags, since the order of the runs matters.
  const sources: RunSource[] = [];
  const add = (kind: RunSource["kind"]) => (text: string) =>
    void sources.push({ kind, path: once(text, undefined) });

  const command = program
    .command("report")
    .description("write one HTML page on a run, or on a comparison of runs")
    .requiredOption("--gold <file>", "the right answers", once)
    .requiredOption("--out <file>", "the page to write, such as report.html", once)
    .option("--model <folder|name>", "a run: a trained model; may be repeated", add("model"))
    .option(
      "--predicted <file>",
      "a run: predictions for the same documents; may be repeated",
      add("predicted"),
    )
    .option("--title <text>", "the page's heading", once)
    .option("--seed <n>", "of t-SNE (default: 0)", wholeNumber(0))
    .addOption(precisionOption());
  addSharedOptions(command, "print the page's path and the runs' names as JSON")
    .addHelpText(
      "after",
      `${FILES_HELP}

It takes up to 8 runs, and compares the others with the first. Only a model brings learning curves and t-SNE.

Examples:
  nomen report --gold test.conll --model model --out report.html
  nomen report --gold test.conll --model joint --model joint-mocl --predicted old.jsonl --out report.html`,
    )
    .action(async (flags) => (await import("../commands/report.js")).report(sources, flags, context));
}
