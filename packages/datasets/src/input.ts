import type { Place } from "@nomen/core";
import type { Batches, Line } from "./read-lines.js";

/** What a file may leave unsaid about its own layout. */
export interface LayoutOptions {
  /** In a column file, the column of the tokens, counted from 1. Detected when absent. */
  tokenColumn?: number;
  /** In a column file, the column of the tags, counted from 1. Detected when absent. */
  tagColumn?: number;
  /** The tags that Hugging Face's numbers stand for, from 0. */
  tagNames?: readonly string[];
  /** Leaves out entities whose tags are ill-formed, such as `O I-X`. By default they count, as in conlleval. */
  strict?: boolean;
}

export type Warn = (place: Place, message: string) => void;

/** An open file, as the reader of each format gets it. */
export interface Input extends LayoutOptions {
  /** What to call it in messages. */
  file: string;
  /** The id of a document that is the whole file; stdin has none. */
  name: string | undefined;
  /** Its first lines: enough to tell the format and the layout. */
  head: readonly Line[];
  /** All its lines, those of `head` too. They can be read once. */
  batches: Batches;
  warn: Warn;
  /** Throws, unless the caller wants bad records skipped and the error is the record's fault. */
  reject(error: unknown): void;
}
