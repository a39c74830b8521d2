import type { ReadOptions } from "@nomen/datasets";
import { type Command, Option } from "commander";
import type { Context } from "../context.js";
import { once, wholeNumber } from "./values.js";

export const READ_FORMATS = [
  "jsonl",
  "columns",
  "conllu",
  "webanno",
  "pubtator",
  "csv",
  "tsv",
  "huggingface",
  "gliner",
  "oneie",
  "spacy",
  "prodigy",
  "doccano",
  "label-studio",
  "brat",
  "aida",
  "wned",
  "deep-ed",
  "text",
  "markdown",
  "html",
  "xml",
  "page",
  "pdf",
  "docx",
  "xlsx",
];

export const FILES_HELP = `
Labelled files are columns (a token and its tag on each line), JSON lines, CSV, CoNLL-U,
PubTator, a labelling tool's export, or a project of "nomen label". A file may be gzipped, "-" is
stdin, and public sets go by name: crossner:music:test, conll2003, twitter.`;

/** How a command's files are to be read. */
export type InputFlags = Pick<
  ReadOptions,
  | "format"
  | "encoding"
  | "tokenColumn"
  | "tagColumn"
  | "outsideTag"
  | "tagNames"
  | "textColumns"
  | "idColumn"
  | "textOnly"
  | "heldOut"
>;

export interface Reading {
  input: InputFlags;
}

export function addInputOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--format <format>", "format of the files (default: detected)").choices(READ_FORMATS),
    )
    .option("--encoding <name>", "such as windows-1250 or shift_jis (default: detected)")
    .option(
      "--text-column <name>",
      "the column or field of the text; repeat it to read several (default: detected)",
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option("--id-column <name>", "the column or field of each text's id (default: detected)", once)
    .option("--token-column <n>", "the column of tokens, from 1 (default: detected)", wholeNumber(1))
    .option("--tag-column <n>", "the column of tags, from 1 (default: detected)", wholeNumber(1))
    .option("--outside-tag <tag>", "the tag of words in no entity (default: O)")
    .option("--tag-names <list>", "the tags that Hugging Face's numbers stand for: O,B-PER,I-PER", (list) =>
      list.split(",").map((name) => name.replace(/^[\s'"[]+|[\s'"\]]+$/g, "")),
    );
}

/** Gathers those flags under `input`, apart from the settings that a command passes on. */
export function withInput<Flags extends Reading>(flags: InputFlags & { textColumn?: string[] }): Flags {
  const { format, encoding, textColumn, idColumn, tokenColumn, tagColumn, outsideTag, tagNames, ...rest } =
    flags;
  const input = {
    format,
    encoding,
    textColumns: textColumn,
    idColumn,
    tokenColumn,
    tagColumn,
    outsideTag,
    tagNames,
  };
  return { ...rest, input } as Flags;
}

export function readOptions({ status, signal }: Context, input: InputFlags = {}): ReadOptions {
  return {
    ...input,
    signal,
    onWarning: (message) => status.warn(message),
    onProgress: (progress) => status.download(progress),
  };
}
