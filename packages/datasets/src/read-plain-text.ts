import type { Document } from "@nomen/core";
import { setOrigin } from "@nomen/core/internal";
import type { Input } from "./input.js";
import { checkDocumentLength, checkDocumentRows } from "./limits.js";

/** The whole file as one document. Its line breaks stay as they are, so that offsets point into the file. */
export async function* readPlainText({ file, name, lines }: Input): AsyncGenerator<Document> {
  let text = "";
  for await (const line of lines) {
    text += line.text + line.ending;
    checkDocumentLength(text.length, { file });
    checkDocumentRows(line.number, { file });
  }
  const document: Document = name === undefined ? { text } : { id: name, text };
  setOrigin(document, { file });
  yield document;
}
