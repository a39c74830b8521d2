import { type Command, InvalidArgumentError } from "commander";
import type { Context } from "../context.js";
import { addLinkingOptions } from "./linking.js";
import { once, precisionOption, wholeNumber } from "./shared.js";

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

export function addServe(program: Command, context: Context): void {
  const command = program
    .command("serve")
    .description("find and link entities over HTTP, and on a page")
    .requiredOption("--model <folder|name>", "a trained model, or a token classifier on the hub", once)
    .addOption(precisionOption());
  addLinkingOptions(command);
  command
    .option("--citations", "add citations of EU law, with their CELEX ids")
    .option("--host <address>", "where to listen (default: 127.0.0.1, for this machine alone)", once)
    .option("--port <n>", "0 takes any that is free (default: 8080)", port)
    .option("--max-body <bytes>", "a larger body gets 413 (default: 1000000)", wholeNumber(1))
    .option("--max-queue <n>", "texts that may wait; one more gets 429 (default: 256)", wholeNumber(1))
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores to use (default: all)", wholeNumber(1))
    .addHelpText(
      "after",
      `
It prints its address, where the page is. /openapi.json describes the API.
If NOMEN_TOKEN is set, requests must carry it, as Authorization: Bearer <token>.

Example:
  nomen serve --model model --kb companies.kb
  curl http://127.0.0.1:8080/v1/annotate --json '{"text": "The Rhine flows past Basel."}'`,
    )
    .action(async (flags) => (await import("../commands/serve.js")).serve(flags, context));
}
