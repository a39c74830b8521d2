import type { Document, Mention } from "@nomen/core";
import type { TagScheme } from "@nomen/tokenization";
import { onOneRow, tagSentences } from "../format-columns.js";
import type { Formatter } from "../format-documents.js";
import { createNamer } from "../name-documents.js";
import { guardCell } from "./formula-guard.js";

type Row = (string | number | undefined)[];

const HEADERS = {
  spans: ["id", "text", "start", "end", "type", "mention", "confidence", "link"],
  words: ["document", "sentence", "word", "tag"],
};
/** A longer text stands only on its first row, or the file would grow with the square of its length. */
const LONGEST_REPEATED_TEXT = 1000;

export async function formatTable(
  kind: keyof typeof HEADERS,
  delimiter: string,
  scheme: TagScheme | undefined,
): Promise<{ header: string; formatRows: Formatter }> {
  // Loaded here so that writing any other format does not wait for it.
  const { writeToString } = await import("fast-csv");
  const write = async (rows: Row[]): Promise<string> =>
    rows.length === 0
      ? ""
      : writeToString(
          rows.map((row) => row.map(toCell)),
          { delimiter, includeEndRowDelimiter: true },
        );
  const nameOf = createNamer((id) => onOneRow(id).trim());
  let sentences = 0;

  const formatRows: Formatter = (document, warn, index) => {
    const id = nameOf(document, index);
    if (kind === "spans") return write(spanRows(id, document));
    const rows = tagSentences(document, warn, scheme).flatMap((words) => {
      sentences++;
      return words.map(([word, tag]) => [id, sentences, word, tag]);
    });
    return write(rows);
  };
  return { header: await write([HEADERS[kind]]), formatRows };
}

/** fast-csv drops U+0000, which would move the offsets after it. */
function toCell(value: Row[number]): string {
  return typeof value === "string" ? guardCell(value.replaceAll("\0", "\uFFFD")) : String(value ?? "");
}

/** A text with no entity has one row, so that it is not lost. */
function spanRows(id: string, { text, entities = [] }: Document): Row[] {
  const spans: Partial<Mention>[] = entities.length > 0 ? entities : [{}];
  return spans.map(({ start, end, type, text: mention, confidence, link }, index) => [
    id,
    index === 0 || text.length <= LONGEST_REPEATED_TEXT ? text : "",
    start,
    end,
    type,
    mention,
    confidence,
    link && (link.id ?? "NIL"),
  ]);
}
