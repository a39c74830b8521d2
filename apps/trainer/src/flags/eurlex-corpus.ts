import { type Command, InvalidArgumentError, Option } from "commander";
import type { Context } from "../context.js";
import { decimal, once, wholeNumber } from "./shared.js";

export function addEurlexCorpus(eurlex: Command, context: Context): void {
  addFetch(eurlex, context);
  addBuild(eurlex, context);
}

function addFetch(eurlex: Command, context: Context): void {
  const command = eurlex
    .command("fetch")
    .description("save documents from Cellar, the repository behind EUR-Lex")
    .argument("[ids...]", "CELEX ids; leave them out to search by --type")
    .requiredOption("--out <folder>", "where to save them; what is already there is not fetched again", once)
    .option("--type <type,…>", "regulation, directive, decision, judgment, agreement or proposal", once)
    .option("--years <from-to>", "with --type: a year or a range (default: all)", years)
    .option("--limit <n>", "the most documents to take", wholeNumber(1))
    .option("--language <code>", "an official language of the EU (default: en)", once);
  addServiceOptions(command)
    .option("--json", "print the ids as JSON, by what became of them")
    .addHelpText(
      "after",
      `
Examples:
  nomen eurlex fetch 32016R0679 62012CJ0131 --language de --out pages
  nomen eurlex fetch --type regulation,directive --years 2016-2018 --limit 1000 --out pages`,
    )
    .action(async (ids, flags) =>
      (await import("../commands/eurlex-fetch.js")).eurlexFetch(ids, flags, context),
    );
}

function addBuild(eurlex: Command, context: Context): void {
  const command = eurlex
    .command("build")
    .description("make a machine-labelled corpus, and its knowledge base, to train a linker on")
    .argument("<inputs...>", 'pages, texts, JSON lines, or folders of them; "-" is JSON lines on stdin')
    .requiredOption("--out <folder>", "where to write the corpus", once)
    .option("--size <n>", "how many documents to draw (default: all)", wholeNumber(3))
    .option("--repeats <n>", "the most mentions of one entity in a document (default: all)", wholeNumber(1))
    .option("--seed <n>", "settles the draw and the split (default: 0)", wholeNumber(0))
    .addOption(
      new Option("--annotator <name>", "who labels the texts; only offline keeps them on this computer")
        .choices(["offline", "dandelion", "spotlight"])
        .default("offline"),
    )
    .option("--eurovoc <file>", "the EU's thesaurus, whose concepts offline marks beside citations", once)
    .option("--language <code>", "the texts' language (default: en)", once)
    .option("--confidence <share>", "the least that a service must have (default: its own)", decimal);
  addServiceOptions(command)
    .option("--json", "print the summary as JSON")
    .addHelpText(
      "after",
      `
Dandelion's token is read from DANDELION_TOKEN. A service's answers are cached, so a run that
was stopped goes on where it was.

Examples:
  nomen eurlex build pages --eurovoc desc_en.xml --out corpus
  nomen link train --kb corpus/entities.kb --train corpus/train --dev corpus/dev --out linker`,
    )
    .action(async (inputs, flags) =>
      (await import("../commands/eurlex-build.js")).eurlexBuild(inputs, flags, context),
    );
}

function addServiceOptions(command: Command): Command {
  return command
    .option("--endpoint <url>", "a mirror of the service, or your own server", once)
    .option("--rate <n>", "requests a second, from 0.1 to 50 (default: 2)", decimal)
    .option("--retries <n>", "further tries after a passing failure (default: 4)", wholeNumber(0))
    .option("--timeout <seconds>", "how long the service may stay silent (default: 90)", decimal);
}

function years(text: string, previous: unknown): { from: number; to: number } {
  const [, from, to = from] = /^(\d{4})(?:\s*[-–]\s*(\d{4}))?$/.exec(text.trim()) ?? [];
  if (from && previous === undefined) return { from: Number(from), to: Number(to) };
  throw new InvalidArgumentError("It must be one year or one range, such as 2016-2018.");
}
