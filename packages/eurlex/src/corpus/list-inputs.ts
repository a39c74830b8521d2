import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, parse } from "node:path";
import { unreadableFile } from "@nomen/core/internal";
import { parsePart } from "../cellar/page-names.js";
import { KNOWLEDGE_BASE, SUMMARY } from "./corpus-folder.js";

export interface InputFile {
  /** Its name, without folder or extension. */
  id: string;
  kind: "page" | "records" | "text";
  /** More than one for a page that came in parts. */
  paths: string[];
}

const KINDS = new Map<string, InputFile["kind"]>([
  [".htm", "page"],
  [".html", "page"],
  [".xhtml", "page"],
  [".xml", "page"],
  [".json", "records"],
  [".jsonl", "records"],
  [".ndjson", "records"],
  [".txt", "text"],
]);

/** The files that `inputs` name, those in folders too. */
export async function listInputs(
  inputs: readonly string[],
  onWarning?: (message: string) => void,
): Promise<InputFile[]> {
  const files = new Map<string, InputFile & { parts: number }>();
  for (const input of inputs) {
    for (const path of input === "-" ? [input] : await listFiles(input, onWarning)) {
      const { name, ext } = splitName(path);
      const kind = KINDS.get(ext) ?? (path === "-" ? "records" : "text");
      const { stem, part, parts } = kind === "page" ? parsePart(name) : { stem: name, part: 1, parts: 1 };
      const key = parts > 1 ? join(dirname(path), `${stem}.${parts}${ext}`) : path;
      if (!files.has(key)) files.set(key, { id: stem, kind, paths: [], parts });
      files.get(key)!.paths[part - 1] = path;
    }
  }
  return [...files.values()].flatMap(({ parts, ...file }) => {
    const paths = file.paths.filter(Boolean);
    if (paths.length === parts) return [{ ...file, paths }];
    onWarning?.(
      `${paths[0]}: ${paths.length} of its ${parts} parts are here, so it was left out; fetch it again`,
    );
    return [];
  });
}

function splitName(path: string): { name: string; ext: string } {
  const { name, ext } = parse(basename(path).replace(/\.gz$/i, ""));
  return { name, ext: ext.toLowerCase() };
}

async function listFiles(input: string, onWarning?: (message: string) => void): Promise<string[]> {
  let paths: string[];
  try {
    if (!(await stat(input)).isDirectory()) return [input];
    paths = await walk(input);
  } catch (cause) {
    throw unreadableFile(input, cause);
  }
  const others = paths.filter((path) => !KINDS.has(splitName(path).ext));
  if (others.length > 0) {
    onWarning?.(`${others[0]}: is no page, text or JSON lines, so it was left out (${others.length} in all)`);
  }
  return paths.filter((path) => KINDS.has(splitName(path).ext));
}

async function walk(folder: string): Promise<string[]> {
  const paths: string[][] = [];
  const entries = await readdir(folder, { withFileTypes: true });
  // A corpus that an earlier run wrote among its inputs is not one of them.
  if ([SUMMARY, KNOWLEDGE_BASE].every((file) => entries.some(({ name }) => name === file))) return [];
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (!entry.name.startsWith(".")) paths.push(entry.isDirectory() ? await walk(path) : [path]);
  }
  return paths.flat().sort();
}
