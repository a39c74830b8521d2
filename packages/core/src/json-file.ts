import { readFile } from "node:fs/promises";
import { describeCause, InputError, unreadableFile } from "./errors.js";

export async function readTextFile(file: string): Promise<string> {
  try {
    return new TextDecoder().decode(await readFile(file));
  } catch (error) {
    throw unreadableFile(file, error);
  }
}

export async function readJsonFile(file: string): Promise<unknown> {
  return parseJson(await readTextFile(file), file);
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const reason = describeCause(cause).replace(/\s+/g, " ");
    const position = /at position (\d+)/.exec(reason)?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split("\n").length;
    throw new InputError("BAD_JSON", `is not valid JSON: ${reason}`, { file, line, cause });
  }
}
