import { type Command, Option } from "commander";
import type { Context } from "../context.js";
import { addEurlexCorpus } from "./eurlex-corpus.js";
import { once } from "./shared.js";

export function addEurlex(program: Command, context: Context): void {
  const eurlex = program
    .command("eurlex")
    .description("read EU law, link its citations, and build a corpus from it");

  eurlex
    .command("text")
    .description("print the text of EUR-Lex pages, without menus")
    .argument("[files...]", "pages in HTML or Formex (default: stdin)")
    .option("--json", "print one JSON array of {id, title, text}")
    .addHelpText(
      "after",
      `
Example:
  nomen eurlex text 32016R0679.html > gdpr.txt`,
    )
    .action(async (files, flags) =>
      (await import("../commands/eurlex-text.js")).eurlexText(files, flags, context),
    );

  eurlex
    .command("cite")
    .description("find citations of EU law, and print one JSON line for each document")
    .argument("[files...]", "plain text, JSON lines or pages (default: stdin)")
    .addOption(
      new Option("--format <format>", "format of the files (default: detected)").choices([
        "jsonl",
        "page",
        "text",
      ]),
    )
    .option("--language <code>", "language of the pages that the URLs open (default: en)", once)
    .option("--json", "print one JSON array instead")
    .addHelpText(
      "after",
      `
Each citation has start, end, text, type and link: {id, url}. The id is a CELEX id, or null where
the text does not settle it. Offsets count UTF-16 units of the printed text.

Examples:
  nomen eurlex cite opinion.txt judgments/*.html
  echo "Article 17 of Regulation (EU) 2016/679; see C-131/12." | nomen eurlex cite`,
    )
    .action(async (files, flags) =>
      (await import("../commands/eurlex-cite.js")).eurlexCite(files, flags, context),
    );

  addEurlexCorpus(eurlex, context);
}
