import { type Document, setOrigin } from "@nomen/core";
import { checkLimit, notText } from "@nomen/io";
import { checkDocumentLength, LIMITS } from "../../limits.js";
import type { Input } from "../format.js";

/** The whole file as one document. Its line breaks stay as they are, so that offsets point into the file. */
export async function* readPlainText(input: Input): AsyncGenerator<Document> {
  const { file, name } = input;
  const place = { file };
  let text = "";
  for await (const batch of input.batches) {
    for (const line of batch) {
      if (line.isGarbled) throw notText({ file, line: line.number });
      text += line.text + line.ending;
      checkDocumentLength(text.length, place);
      checkLimit(LIMITS.documentRows, line.number, place);
    }
  }
  const document: Document = name === undefined ? { text } : { id: name, text };
  setOrigin(document, place);
  yield document;
}

/** Past these lengths, a part ends with a paragraph, with a line that ends a sentence, or with any line. */
const PART = { paragraph: 20_000, sentence: 50_000, line: 200_000 };

/** The file as several documents of one id, cut where that is least likely to part a sentence. */
export async function* readTextInParts({ file, name, batches }: Input): AsyncGenerator<Document> {
  let text = "";
  const takePart = (): Document => {
    const document: Document = name === undefined ? { text } : { id: name, text };
    setOrigin(document, { file });
    text = "";
    return document;
  };
  for await (const batch of batches) {
    for (const line of batch) {
      if (line.isGarbled) throw notText({ file, line: line.number });
      text += line.text + line.ending;
      checkDocumentLength(text.length, { file, line: line.number });
      if (text.length < PART.paragraph) continue;
      const last = line.text.trimEnd().at(-1);
      const endsSentence = text.length > PART.sentence && /\p{Sentence_Terminal}/u.test(last ?? "");
      if (last === undefined || endsSentence || text.length > PART.line) yield takePart();
    }
  }
  if (text !== "") yield takePart();
}
