import type { Document } from "@nomen/core";
import { setOrigin } from "@nomen/core/internal";
import type { Input } from "./input.js";
import { parseJsonLine } from "./parse-json-line.js";
import { parseRecord } from "./parse-record.js";

/** @param adapt - Turns a record with other field names into ours. */
export async function* readJsonLines(
  { file, lines }: Pick<Input, "file" | "lines">,
  adapt: (record: unknown) => unknown = (record) => record,
): AsyncGenerator<Document> {
  for await (const line of lines) {
    const json = line.text.trim();
    if (json === "") continue;
    const place = { file, line: line.number };
    const document = parseRecord(adapt(parseJsonLine(json, "document", place)), place);
    if (document.id !== undefined) document.id = restoreDigits(document.id, json);
    setOrigin(document, place);
    yield document;
  }
}

/** `JSON.parse` rounds a numeric id as long as a tweet's, so its digits are taken from the line. */
function restoreDigits(id: string, json: string): string {
  if (!(Math.abs(Number(id)) > Number.MAX_SAFE_INTEGER)) return id;
  const literals = Array.from(json.matchAll(/"id"\s*:\s*(-?\d+)/gi), (match) => match[1]!);
  return literals.find((digits) => String(Number(digits)) === id) ?? id;
}
