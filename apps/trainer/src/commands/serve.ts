import events from "node:events";
import { describeCause } from "@nomen/core";
import type { Pipeline, PipelineOptions } from "@nomen/pipeline";
import { checkTokenForm, type ServerOptions, startServer } from "@nomen/server";
import type { Command } from "commander";
import type { Context } from "../context.js";
import { openPipeline } from "../models/open-pipeline.js";
import { baseOption, precisionOption } from "../options/compute.js";
import { addComponentOptions, addLinkingOptions } from "../options/linking.js";
import { addListeningOptions } from "../options/listening.js";
import { addRecogniserOptions } from "../options/recogniser.js";
import { wholeNumber } from "../options/values.js";
import { print } from "../terminal/print.js";

type ServeFlags = PipelineOptions & Pick<ServerOptions, "host" | "port" | "maxBody" | "maxQueue">;

export function define(command: Command, context: Context): void {
  addRecogniserOptions(command).addOption(baseOption()).addOption(precisionOption());
  addLinkingOptions(command);
  addComponentOptions(command);
  addListeningOptions(command, 8080)
    .option("--max-body <bytes>", "a larger body gets 413 (default: 1000000)", wholeNumber(1))
    .option("--max-queue <n>", "texts that may wait; one more gets 429 (default: 256)", wholeNumber(1))
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores to use (default: all)", wholeNumber(1))
    .addHelpText(
      "after",
      `
It prints its address, where the page is. /openapi.json describes the API.
A knowledge base that is rebuilt or added to is used from the next request on.
If NOMEN_TOKEN is set, requests must carry it, as Authorization: Bearer <token>.

Example:
  nomen serve --model model --kb companies.kb
  curl http://127.0.0.1:8080/v1/annotate --json '{"text": "The Rhine flows past Basel."}'`,
    )
    .action((flags) => serve(flags, context));
}

async function serve(flags: ServeFlags, context: Context): Promise<void> {
  const { status, signal } = context;
  const { host, port, maxBody, maxQueue, ...settings } = flags;
  const token = process.env.NOMEN_TOKEN?.trim();
  checkTokenForm(token, "NOMEN_TOKEN");
  let pipeline: Pipeline | undefined;
  async function load(): Promise<Pipeline> {
    // `status.warn` would hold back all but the first few, for as long as the server runs.
    const onWarning = (message: string): void => status.say(`warning: ${message}`);
    pipeline = await openPipeline({ ...settings, onWarning }, context);
    return pipeline;
  }
  try {
    const onError = (error: unknown): void => status.say(`error: ${describeCause(error)}`);
    const server = await startServer({ pipeline: load, host, port, token, maxBody, maxQueue, onError });
    if (token === undefined && !server.isLoopback)
      status.warn("whoever can reach this machine can use the server; set NOMEN_TOKEN to require a token");
    status.say(
      `Serving ${pipeline!.types.join(", ") || "entities with no type"}${token ? ", with a token" : ""}. Ctrl-C stops it.`,
    );
    await print(`${server.url}\n`);

    if (!signal.aborted) await events.once(signal, "abort");
    const closed = server.close();
    status.say("Finishing the open requests. Ctrl-C again stops at once.");
    await closed;
  } finally {
    await pipeline?.dispose();
  }
}
