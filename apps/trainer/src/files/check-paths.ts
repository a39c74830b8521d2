import { type BigIntStats, fstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { InputError } from "@nomen/core";
import { pathVariable } from "@nomen/io";
import type { Command } from "commander";

/** A flag or argument names an input if its placeholder says so, which guards new commands unasked. */
const NAMES_A_PATH = /\b(files?|folder|path|inputs|dumps?)\b/;
const PUBLIC_SET = /^(conll2003|twitter|[\w-]{2,}(?=:))/;
// After a pipe's stat without bigint, Node stops resolving links, and so fails to find pnpm's packages.
const STAT = { bigint: true } as const;

interface Entry {
  path: string;
  real: string;
  stats: BigIntStats;
}

/** Refuses, before any work, a command line whose output would replace or change one of its inputs, or a project. */
export async function checkPaths(command: Command): Promise<void> {
  const names = namedInputs(command);
  if (names.filter((name) => name === "-").length > 1) {
    throw new InputError("BAD_USAGE", 'stdin ("-") can stand for one file only');
  }
  const inputs = names.flatMap(withCompanions).flatMap((path) => find(path) ?? []);
  const stdout = fstatSync(1, STAT);
  const appended = inputs.find(({ stats }) => stats.isFile() && isSame(stats, stdout));
  if (appended) throw refusal(appended.path, "is an input too");

  const name: string | undefined = command.getOptionValue("out");
  const out = name === undefined || name === "-" ? undefined : find(name);
  if (!out) return;
  if (isSame(out.stats, fstatSync(0, STAT))) throw refusal(out.path, "is an input too, as stdin");
  // These two add files to their folder, and replace none that is not their own.
  const onlyAdds = command.name() === "split" || command.parent?.name() === "reproduce";
  for (const input of inputs) {
    if (onlyAdds && out.stats.isDirectory() && !isSame(input.stats, out.stats)) continue;
    // A corpus among the pages that it was built from is not read as one of them.
    if (command.parent?.name() === "eurlex" && isCorpusIn(input, out)) continue;
    if (isSame(input.stats, out.stats)) throw refusal(out.path, "is an input too");
    if (holds(out, input)) throw refusal(out.path, `holds the input ${input.path}, and would be replaced`);
    if (holds(input, out) || linksIn(input).some(({ stats }) => isSame(stats, out.stats))) {
      throw refusal(out.path, `is an input too, as a file of ${input.path}`);
    }
  }
  // It may look like the way to bring labels in, and no run can make a person's answers again.
  if (out.stats.isFile() && (await import("@nomen/datasets/internal")).isProjectFile(out.path)) {
    const message =
      "is a labelling project, whose answers would be lost; write to another place, and give that to nomen label";
    throw new InputError("BAD_USAGE", message, { file: out.path });
  }
}

function namedInputs(command: Command): string[] {
  const given = command.options
    .filter(({ long, flags }) => long !== "--out" && NAMES_A_PATH.test(flags.replace(/^\S+/, "")))
    .flatMap((option) => command.getOptionValue(option.attributeName()) ?? []);
  const listed = command.registeredArguments.flatMap((argument, index) =>
    NAMES_A_PATH.test(argument.name()) ? (command.processedArgs[index] ?? []) : [],
  );
  return [...given, ...listed];
}

/** What is read along with a file, or in the place of a public set's name. */
function withCompanions(name: string): string[] {
  if (name === "-") return [];
  const [set] = PUBLIC_SET.exec(name) ?? [];
  const data = pathVariable("NOMEN_DATA");
  if (set && !find(name) && data) return [join(data, set)];
  const companions = [name.replace(/\.ann$/i, ".txt"), name.replace(/\.txt$/i, ".ann")];
  companions.push(name.replace(/:(held-out|unlabelled)$/, ""));
  if (/\.xml$/i.test(name)) companions.push(join(dirname(name), "RawText"));
  if (/\.jsonl?(\.gz)?$/i.test(name)) companions.push(join(dirname(name), "dataset_info.json"));
  return [...new Set([name, ...companions])];
}

/** Whatever cannot be found here is reported by the code that opens it. */
function find(path: string): Entry | undefined {
  try {
    const stats = statSync(path, STAT);
    return stats.isFile() || stats.isDirectory()
      ? { path, real: realpathSync.native(path), stats }
      : undefined;
  } catch {
    return undefined;
  }
}

function linksIn({ path, stats }: Entry): Entry[] {
  if (!stats.isDirectory()) return [];
  try {
    return readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isSymbolicLink())
      .flatMap(({ parentPath, name }) => find(join(parentPath, name)) ?? []);
  } catch {
    return [];
  }
}

const isSame = (a: BigIntStats, b: BigIntStats): boolean => a.ino === b.ino && a.dev === b.dev;
const holds = (folder: Entry, { real }: Entry): boolean => real.startsWith(join(folder.real, sep));

function isCorpusIn(folder: Entry, out: Entry): boolean {
  return holds(folder, out) && find(join(out.path, "corpus.json")) !== undefined;
}

function refusal(file: string, cause: string): InputError {
  return new InputError("BAD_USAGE", `${cause}; write to another place`, { file });
}
