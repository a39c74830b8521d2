import type { PipelineOptions } from "@nomen/pipeline";
import { type Command, InvalidArgumentError, Option } from "commander";
import { once, wholeNumber } from "./values.js";

export type LinkingFlags = Pick<
  PipelineOptions,
  "kb" | "linker" | "wordVectors" | "threshold" | "top" | "aliases" | "anyCase"
>;

export const linkerOption = (): Option =>
  new Option("--linker <folder>", "a trained linker (default: link by priors, names and context)").argParser(
    once,
  );

export const wordVectorsOption = (): Option =>
  new Option(
    "--word-vectors <path>",
    "where the knowledge base's word vectors are, if in a file or folder",
  ).argParser(once);

export const thresholdOption = (): Option =>
  new Option(
    "--threshold <share>",
    "the least confidence for a link; 0 always links (default: 0.4)",
  ).argParser(chance);

export const topOption = (): Option =>
  new Option("--top <n>", "candidates to list with each link (default: 5)").argParser(wholeNumber(0));

export const skipUnknownOption = (): Option =>
  new Option("--skip-unknown", "leave out, and count, the links to ids that the knowledge base lacks");

/** The flags of a command that can link what a recogniser finds. `more` are its own that need --kb. */
export function addLinkingOptions(command: Command, conflicts: string[] = [], more: Option[] = []): void {
  const options = [
    new Option(
      "--kb <file>",
      'link to a knowledge base: a file, or "wikidata" or "wikidata:de" (sends mentions\' names to wikidata.org)',
    ).argParser(once),
    linkerOption(),
    wordVectorsOption(),
    thresholdOption(),
    topOption(),
    new Option(
      "--aliases",
      "add the knowledge base's names where nothing was found (default: with no model)",
    ),
    new Option("--no-aliases", "only link what the rules find"),
    new Option(
      "--any-case",
      "find those names in any case, but not as common words (default: with no model)",
    ),
    ...more,
  ];
  for (const option of options) command.addOption(option.conflicts(conflicts));
  command.hook("preAction", () => {
    const given = options.find((option) => command.getOptionValue(option.attributeName()) !== undefined);
    if (given && command.getOptionValue("kb") === undefined) {
      command.error(`error: ${given.long} is for linking, which needs --kb`);
    }
  });
}

export function addGroupOptions(command: Command, conflicts: string[] = []): void {
  const options = [
    new Option(
      "--groups",
      "add the acronyms and terms that a text defines, and group mentions (default: with --kb)",
    ),
    new Option("--no-groups", "add no mentions for acronyms and defined terms"),
  ];
  for (const option of options) command.addOption(option.conflicts(conflicts));
}

/** The flags that `predict` and `serve` have beside those for linking. */
export function addComponentOptions(command: Command): void {
  addGroupOptions(command);
  command
    .option("--citations", "add citations of EU law, with their CELEX ids")
    .option("--found-by", "name the component that found each entity, in its foundBy");
}

function chance(text: string): number {
  if (/\d/.test(text) && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0 to 1.");
}
