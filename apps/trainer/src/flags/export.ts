import type { Command } from "commander";
import type { Context } from "../context.js";
import { once, precisionOption } from "./shared.js";

export function addExport(program: Command, context: Context): void {
  program
    .command("export")
    .description("write a recogniser as ONNX, in a folder that transformers.js loads")
    .requiredOption("--model <folder|name>", "a trained model, or a token classifier on the hub", once)
    .requiredOption("--out <folder>", "a new or empty folder, or an earlier export", once)
    .addOption(precisionOption("write only the 32-bit or the 8-bit graph (default: both)"))
    .option("--json", "list the files as JSON")
    .addHelpText(
      "after",
      `
Example:
  nomen export --model model --out exported

Then, in Node or a browser:
  import { pipeline } from "@huggingface/transformers";
  import { findEntities } from "./exported/entities.mjs";

  const classifier = await pipeline("token-classification", "./exported");
  console.log(await findEntities(classifier, "The Rhine flows past Basel."));`,
    )
    .action(async (flags) => (await import("../commands/export.js")).exportModel(flags, context));
}
