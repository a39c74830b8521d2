import events from "node:events";
import { resolve, sep } from "node:path";
import { listSources, streamCorpus } from "@nomen/datasets";
import { type Counts, type LabellingOptions, startLabelling } from "@nomen/labelling";
import { checkTokenForm } from "@nomen/server";
import type { Command } from "commander";
import type { Context } from "../context.js";
import { reportSkipped } from "../files/open-inputs.js";
import { addDeviceOptions, baseOption } from "../options/compute.js";
import { addInputOptions, type Reading, readOptions, withInput } from "../options/input.js";
import { addListeningOptions } from "../options/listening.js";
import { typeNames } from "../options/recogniser.js";
import { decimal, once } from "../options/values.js";
import { print } from "../terminal/print.js";

type LabelFlags = LabellingOptions & Reading & { encoder?: string; config?: string };

export function define(command: Command, context: Context): void {
  command
    .argument("[files...]", "texts to add, labelled or not, and folders of them")
    .requiredOption(
      "--project <file>",
      "where the sentences and answers are kept; made if it is missing",
      once,
    )
    .option("--types <names>", 'the types to label: "product,team,error code"', typeNames)
    .option("--kb <file>", "a knowledge base, to suggest its names and to link to", once)
    .option("--rules <file>", "rules whose matches are suggested", once)
    .option("--review", "take the files' labels as suggestions, and not as answers")
    .option("--held-out <share>", "the share that a new project keeps for scoring (default: 0.2)", decimal)
    .option("--encoder <name|folder>", "the encoder to train (default: that of the fast preset)", once)
    .option("--config <file>", "further settings for training, as JSON", once)
    .option("--no-by-name", "suggest no types by name, which need a 1.4 GB download")
    .option("--entity-adapter <folder>", "for types by name, an adapter of your own that has a cloze", once)
    .addOption(baseOption());
  addDeviceOptions(addInputOptions(addListeningOptions(command, 8090)))
    .addHelpText(
      "after",
      `
It prints the address of the page. Every answer is stored at once, so stop it whenever you like.
If NOMEN_TOKEN is set, the page asks for it.

Examples:
  nomen label tickets.csv --types product,team,"error code" --project tickets.nomen
  nomen label --project tickets.nomen
  nomen train --train tickets.nomen --test tickets.nomen --out model`,
    )
    .action((files, flags) => label(files, withInput(flags), context));
}

function describe({ sentences, labelled, heldOut }: Counts): string {
  const whole = (count: number): string => count.toLocaleString("en");
  return `Labelled: ${whole(labelled)} of ${whole(sentences)} sentences, with ${whole(heldOut)} held out.`;
}

async function label(files: string[], flags: LabelFlags, context: Context): Promise<void> {
  const { status, signal } = context;
  const { input, encoder, config, ...settings } = flags;
  const token = process.env.NOMEN_TOKEN?.trim();
  checkTokenForm(token, "NOMEN_TOKEN");
  const options = readOptions(context, input);
  // A folder of texts may hold the project too, with its model, list and rules.
  const own = [
    flags.project,
    `${flags.project}-journal`,
    `${flags.project}-cache`,
    flags.kb,
    flags.rules,
    config,
  ].flatMap((path) => (path === undefined ? [] : resolve(path) + sep));
  const sources = (await listSources(files, options)).filter(
    ({ path }) => !own.some((each) => (resolve(path) + sep).startsWith(each)),
  );

  // Reading settings loads the tensor library, which would hold up the first sentence.
  const stored =
    config === undefined ? undefined : await (await import("../options/settings.js")).readSettings(config);

  let isOpen = false;
  const labelling = await startLabelling({
    ...settings,
    documents: streamCorpus(sources, { ...options, onBadRecord: reportSkipped(context) }),
    training: encoder === undefined ? stored : { ...stored, encoder },
    token,
    signal,
    // `status.warn` would hold back all but the first few, for as long as the server runs.
    onWarning: (message) => (isOpen ? status.say(`warning: ${message}`) : status.warn(message)),
  });
  try {
    isOpen = true;
    status.summariseWarnings();
    if (token === undefined && !labelling.isLoopback)
      status.warn(
        "whoever can reach this machine can read and change the project; set NOMEN_TOKEN to require a token",
      );
    status.say(`${describe(labelling.counts())} Open the address below. Ctrl-C stops it.`);
    await print(`${labelling.url}\n`);
    if (!signal.aborted) await events.once(signal, "abort");
  } finally {
    await labelling.close();
  }
  status.say(describe(labelling.counts()));
}
