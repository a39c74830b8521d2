import { createRequire } from "node:module";
import { Command } from "commander";
import type { Context } from "./context.js";
import { checkPaths } from "./files/check-paths.js";
import { hidePassword } from "./terminal/hide-password.js";

/** A command's flags and work are in the file of its name under `commands`, which exports `define`. */
export const COMMANDS: Record<string, string> = {
  label: "label sentences on a page, with a model that learns as you go",
  train: "train a recogniser for the entity types of a labelled file",
  predict: "find entities, link them if asked, and print one JSON line for each document",
  prelabel: "have a large language model draft labels, through the OpenAI chat API",
  evaluate: "score a model, or saved predictions, against a labelled file",
  report: "write one HTML page on a run, or on a comparison of runs",
  data: "check, convert and split labelled files",
  "data check": "count what labelled files hold, and find what would mislead training",
  "data convert": "write the documents of some files in another format",
  "data split": "deal the documents of labelled files into train, dev and test",
  adapt: "pre-train an encoder further on your domain's raw text",
  pretrain: "train an entity adapter on large labelled corpora, for train to start from",
  distill: "train a small, quick recogniser on what a large one finds in raw text",
  export: "write a recogniser as ONNX, in a folder that transformers.js loads",
  kb: "build a knowledge base of entities to link to, and search it",
  "kb build": "make a knowledge base from your own entities, Wikipedia, EuroVoc or AIDA",
  "kb add": "add entities, leaving the others and their vectors as they are",
  "kb embed": "give a vector to each entity that has none, so that context can tell them apart",
  "kb lookup": "list the entities that a name may mean",
  link: "link given mentions to a knowledge base",
  "link train": "train a linker on mentions with known links",
  "link predict": "link given mentions, and print one JSON line for each document",
  "link evaluate": "link mentions whose links are known, and score the result",
  eurlex: "read EU law, link its citations, and build a corpus from it",
  "eurlex text": "print the text of EUR-Lex pages, without menus",
  "eurlex cite": "find citations of EU law, and print one JSON line for each document",
  "eurlex fetch": "save documents from Cellar, the repository behind EUR-Lex",
  "eurlex build": "make a machine-labelled corpus, and its knowledge base, to train a linker on",
  serve: "find and link entities over HTTP, and on a page",
  worker: "do the work of predict --queue and reproduce --queue, until stopped",
  reproduce: "rebuild a table of results from the data files",
  "reproduce mocl": "train the MoCL paper's recognisers, or our presets, and score them on CrossNER",
  "reproduce aida": "train the linkers on AIDA-CoNLL, and score them on it and on MSNBC, AQUAINT and ACE2004",
  "reproduce lists": "link diseases, names and places to bare lists, beside two baselines",
  "reproduce eurlex": "score the linker on EU law, and measure what transfer from AIDA adds",
  devices: "say which devices work on this machine, and how to get the others",
  bench: "measure speed and memory on this machine, beside PyTorch if Python has it",
};

/** Loads only the command that `args` name, so that `nomen --help` does not wait for a tensor library. */
export async function createProgram(args: readonly string[], context: Context): Promise<Command> {
  const program = new Command("nomen")
    .description("Train an entity recogniser from a few labelled sentences, and find entities in text.")
    .version(createRequire(import.meta.url)("../package.json").version)
    .showHelpAfterError("(add --help to see the options)")
    .configureOutput({ outputError: (message, write) => write(hidePassword(message)) })
    .exitOverride()
    .hook("preAction", (_, command) => checkPaths(command));
  const commands = new Map<string, Command>();
  for (const [path, description] of Object.entries(COMMANDS)) {
    const [group, name] = path.split(" ") as [string, string?];
    const parent = name ? commands.get(group)! : program;
    commands.set(path, parent.command(name ?? group).description(description));
  }

  const [first = "", second] = args.filter((arg) => arg !== "help" && !arg.startsWith("-"));
  const command = commands.get(`${first} ${second}`) ?? commands.get(first);
  if (command?.commands.length === 0) {
    const file = command.parent === program ? first : `${first}/${second}`;
    const path = `./commands/${file}.js`;
    (await import(path)).define(command, context);
  }
  return program;
}
