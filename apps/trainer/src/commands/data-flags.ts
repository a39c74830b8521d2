import type { LayoutOptions, ReadOptions } from "@nomen/datasets";
import { checkOneStdin } from "../check-inputs.js";
import { type Context, readOptions } from "../context.js";

export interface ReadingFlags extends Omit<LayoutOptions, "strict">, Pick<ReadOptions, "format"> {}

export function readingOptions(files: readonly string[], flags: ReadingFlags, context: Context): ReadOptions {
  const { format, tokenColumn, tagColumn, tagNames } = flags;
  checkOneStdin(files);
  return { ...readOptions(context, format), tokenColumn, tagColumn, tagNames };
}
