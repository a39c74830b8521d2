import { type Command, InvalidArgumentError, Option } from "commander";
import { once, wholeNumber } from "./shared.js";

/** The flags of a command that can link what a recogniser finds. */
export function addLinkingOptions(command: Command, conflicts: string[] = []): void {
  const options = [
    new Option("--kb <file>", "link the entities to this knowledge base").argParser(once),
    new Option(
      "--linker <folder>",
      "a trained linker (default: link by priors, names and context)",
    ).argParser(once),
    new Option(
      "--word-vectors <path>",
      "where the knowledge base's word vectors are, if in a file",
    ).argParser(once),
    new Option("--threshold <share>", "the least confidence for a link; 0 always links").argParser(chance),
    new Option("--top <n>", "candidates to list with each link (default: 5)").argParser(wholeNumber(0)),
    new Option("--aliases", "add the knowledge base's names where the model found nothing"),
  ];
  for (const option of options) command.addOption(option.conflicts(conflicts));
  command.hook("preAction", () => {
    const given = options.find((option) => command.getOptionValue(option.attributeName()) !== undefined);
    if (given && command.getOptionValue("kb") === undefined) {
      command.error(`error: ${given.long} is for linking, which needs --kb`);
    }
  });
}

function chance(text: string): number {
  if (/\d/.test(text) && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0 to 1.");
}
