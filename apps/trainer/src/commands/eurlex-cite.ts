import type { Document } from "@nomen/core";
import { formatDocument } from "@nomen/datasets";
import { findCitations } from "@nomen/eurlex";
import { findLanguage, streamTexts, type TextOptions } from "@nomen/eurlex/internal";
import { type Context, readOptions } from "../context.js";
import { printLines } from "../output.js";
import { readEach } from "./eurlex-files.js";

interface CiteFlags {
  format?: TextOptions["format"];
  language?: string;
  json?: boolean;
}

export async function eurlexCite(files: string[], flags: CiteFlags, context: Context): Promise<void> {
  const { format, language, json } = flags;
  // Refused once, and before any file is read.
  findLanguage(language);
  const options = { ...readOptions(context, undefined), format };
  const documents = readEach(files, (file) => streamTexts(file, options), context);
  const cite = (document: Document): string =>
    formatDocument({ ...document, entities: findCitations(document.text, { language }) });
  await printLines(documents, cite, json);
}
