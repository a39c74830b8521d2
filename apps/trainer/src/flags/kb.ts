import { type Command, InvalidArgumentError, Option } from "commander";
import type { Context } from "../context.js";
import { once, wholeNumber } from "./shared.js";

const SOURCES_HELP = `
An entity is {id, title, type, text, aliases, links, popularity}, and only its id is needed.
--entities takes JSON lines, a table with a header (CSV or TSV; part a cell's aliases or links
with "|"), or one name a line. A file may be gzipped, and "-" is stdin.`;

export function addKb(program: Command, context: Context): void {
  const kb = program
    .command("kb")
    .description("build a knowledge base of entities to link to, and search it");

  addSources(
    kb
      .command("build")
      .description("make a knowledge base from your own entities, Wikipedia, EuroVoc or AIDA"),
  )
    .requiredOption("--out <file>", "where to write it", once)
    .addHelpText(
      "after",
      `${SOURCES_HELP}

Examples:
  nomen kb build --entities companies.csv --columns "id=Reg No,title=Company" --out companies.kb
  nomen kb build --wikipedia enwiki-latest-pages-articles.xml.bz2 --out wikipedia.kb
  nomen kb build --eurovoc desc_en.xml --out eurovoc.kb`,
    )
    .action(async (flags) => (await import("../commands/kb-build.js")).kbBuild(flags, context));

  addSources(kb.command("add").description("add entities, leaving the others and their vectors as they are"))
    .requiredOption("--kb <file>", "the knowledge base", once)
    .addHelpText(
      "after",
      `${SOURCES_HELP}

Example:
  nomen kb add --kb companies.kb --entities new.jsonl`,
    )
    .action(async (flags) => (await import("../commands/kb-add.js")).kbAdd(flags, context));

  kb.command("embed")
    .description("give a vector to each entity that has none, so that context can tell them apart")
    .requiredOption("--kb <file>", "the knowledge base", once)
    .option(
      "--word-vectors <name|path>",
      "a BERT-family model, or a word2vec or GloVe file (default: as before, else bert-base-uncased)",
      once,
    )
    .option("--seed <n>", "seed of the random draws (default: 0)", wholeNumber(0))
    .option("--json", "print the counts as JSON")
    .addHelpText(
      "after",
      `
Vectors are stored as they are made, so a run that was stopped goes on where it was.

Examples:
  nomen kb embed --kb companies.kb
  nomen kb embed --kb companies.kb --word-vectors GoogleNews-vectors-negative300.bin.gz`,
    )
    .action(async (flags) => (await import("../commands/kb-embed.js")).kbEmbed(flags, context));

  kb.command("lookup")
    .description("list the entities that a name may mean")
    .argument("<name...>", "the name; case, accents, legal forms and small slips are forgiven")
    .requiredOption("--kb <file>", "the knowledge base", once)
    .option("--type <type>", "only entities of this type", once)
    .option("--top <n>", "the most to list (default: 10)", wholeNumber(1))
    .option("--json", "print the candidates as a JSON list")
    .addHelpText(
      "after",
      `
Example:
  nomen kb lookup --kb companies.kb "Muller Logistik AG"`,
    )
    .action(async (words: string[], flags) =>
      (await import("../commands/kb-lookup.js")).kbLookup(words.join(" "), flags, context),
    );
}

function addSources(command: Command): Command {
  const others = ["wikipedia", "eurovoc", "aida"];
  return command
    .addOption(new Option("--entities <file>", "a list of entities").argParser(once).conflicts(others))
    .addOption(
      new Option("--columns <field=name,…>", "your own names for its columns or keys")
        .argParser(columns)
        .conflicts(others),
    )
    .addOption(
      new Option("--format <format>", "its format (default: detected)")
        .choices(["jsonl", "csv", "tsv", "names"])
        .conflicts(others),
    )
    .addOption(
      new Option("--wikipedia <file>", "a Wikipedia XML dump, plain or .bz2")
        .argParser(once)
        .conflicts(["eurovoc", "aida"]),
    )
    .addOption(
      new Option("--eurovoc <file>", "the EU's thesaurus, as descriptors in XML or SKOS in YAML")
        .argParser(once)
        .conflicts("aida"),
    )
    .addOption(
      new Option("--language <code>", "the language of EuroVoc's labels (default: en)")
        .argParser(once)
        .conflicts(["entities", "wikipedia", "aida"]),
    )
    .option("--aida <folder>", "the folder of AIDA's candidates", once)
    .option("--json", "print the counts as JSON");
}

function columns(text: string, previous: Record<string, string> = {}): Record<string, string> {
  const all = { ...previous };
  // A column's name may hold a comma, so only one before the next "field=" parts two pairs.
  for (const pair of text.split(/,(?=\s*\w+\s*=)/)) {
    const [, field, name] = /^\s*(\w+)\s*=\s*(.*\S)\s*$/.exec(pair) ?? [];
    if (!field || !name)
      throw new InvalidArgumentError('It must be pairs such as "id=Reg No,title=Company".');
    if (Object.hasOwn(all, field)) throw new InvalidArgumentError(`It names the ${field} twice.`);
    all[field] = name;
  }
  return all;
}
