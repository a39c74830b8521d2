import { type Command, InvalidArgumentError, Option } from "commander";
import { once } from "./values.js";

/**
 * The flags that say what finds the entities. With no model, a knowledge base's names or citations will do.
 * @param scoring - For a command with gold data, whose own types `--types` may stand for.
 */
export function addRecogniserOptions(command: Command, { scoring = false } = {}): Command {
  const types = scoring
    ? new Option("--types [names]", "find types by name, with no model (default: the gold file's types)")
    : new Option("--types <names>", 'find types by name, with no model: "writer,book,award"');
  return command
    .option("--model <folder|name>", "a trained model, or a token classifier on the hub", once)
    .addOption(types.argParser(typeNames).conflicts("model"))
    .option("--entity-adapter <folder>", "for --types, an adapter of your own that has a cloze", once)
    .addOption(
      new Option(
        "--rules <file>",
        "phrases and regular expressions to find, as JSON lines; they win over a model",
      )
        .argParser(once)
        .conflicts("predicted"),
    )
    .hook("preAction", () => {
      const { model, types, entityAdapter, predicted, rules, kb, citations } = command.opts();
      if (entityAdapter !== undefined && types === undefined)
        command.error("error: --entity-adapter goes with --types");
      if (types !== undefined && predicted !== undefined)
        command.error("error: --types cannot be used with --predicted");
      if (!scoring && (model ?? types ?? rules ?? kb ?? citations) === undefined)
        command.error("error: say what finds the entities: --model, --types, --kb or --rules");
    });
}

export function typeNames(text: string, previous: string[] | undefined): string[] {
  const names = once(text, previous?.join())
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  if (names.length > 0) return names;
  throw new InvalidArgumentError('It must be names with commas between, such as "writer,book,award".');
}
