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
    const line = faultyLine(text, reason);
    throw new InputError("BAD_JSON", `is not valid JSON: ${reason}`, { file, line, cause });
  }
}

const UNEXPECTED_TOKEN = /^Unexpected token/;

function faultyLine(text: string, reason: string): number {
  const lines = text.trimEnd().split("\n");
  if (!UNEXPECTED_TOKEN.test(reason)) {
    const position = Number(/at position (\d+)/.exec(reason)?.[1] ?? text.length);
    return Math.min(text.slice(0, position).split("\n").length, lines.length);
  }
  // V8 gives no position for this commonest fault, so find the fewest lines that show it.
  let [low, high] = [1, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (hasUnexpectedToken(`${lines.slice(0, middle).join("\n")}\n`)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function hasUnexpectedToken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (error) {
    return UNEXPECTED_TOKEN.test(describeCause(error));
  }
}
