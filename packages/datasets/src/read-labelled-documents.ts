import { type Document, InputError } from "@nomen/core";
import { describeDocument, originOf } from "@nomen/core/internal";
import { findColumnLayout, hasTags } from "./column-layout.js";
import { detectFormat, isFilled } from "./detect-format.js";
import { type LineFormat, READERS } from "./formats.js";
import type { Input } from "./input.js";
import { quote } from "./quote.js";
import { collect, type ReadOptions, streamWith } from "./read-documents.js";

export interface ReadLabelledOptions extends ReadOptions {
  /** True by default, as a recogniser needs. Set it to false for linking data, whose entities may have no type. */
  requireTypes?: boolean;
}

/**
 * Reads training or gold data: at least one document, each with `entities`. A record without that field is
 * left out with a warning, because taking it to have no entity would teach a model to miss those it has.
 */
export async function readLabelledDocuments(
  source: string,
  options: ReadLabelledOptions = {},
): Promise<Document[]> {
  const documents = await collect(
    streamWith(source, options, (input, format) => readLabelled(input, format, options)),
  );
  if (options.requireTypes ?? true) checkTypes(documents);
  return documents;
}

/** Refuses the first entity that has no type. */
export function checkTypes(documents: readonly Document[]): void {
  for (const document of documents) {
    const index = document.entities?.findIndex(({ type }) => type === "") ?? -1;
    if (index === -1) continue;
    const message =
      `"entities[${index}].type" is missing, for ${quote(document.entities![index]!.text)}; ` +
      "give a type's name, which only linking can do without";
    throw new InputError("MISSING_TYPE", message, originOf(document));
  }
}

async function* readLabelled(
  input: Input,
  givenFormat: LineFormat | undefined,
  options: ReadOptions,
): AsyncGenerator<Document> {
  const { file, head } = input;
  const line = head.find(isFilled)?.number;
  const format = givenFormat ?? detectLabelledFormat(input);
  if (format === "text") {
    const message =
      'is plain text, with no labels; give a token and its tag on each row, or JSON lines with "entities"';
    throw new InputError("NOT_LABELLED", message, { file, line });
  }

  let [labelled, unlabelled] = [0, 0];
  let firstUnlabelled: string | undefined;
  for await (const document of READERS[format](input)) {
    if (document.entities) {
      labelled++;
      yield document;
    } else {
      firstUnlabelled ??= describeDocument(document, labelled);
      unlabelled++;
    }
  }

  if (labelled + unlabelled === 0) {
    throw new InputError("EMPTY_FILE", "is empty; give a file with labelled sentences", { file });
  }
  if (labelled === 0) {
    const message = 'no record has "entities"; give each a list of {"start", "end", "type"}';
    throw new InputError("NOT_LABELLED", message, { file, line });
  }
  if (unlabelled > 0) {
    options.onWarning?.(
      `${firstUnlabelled}: records without "entities" are unlabelled, so ${unlabelled} of ` +
        `${labelled + unlabelled} were left out, starting here; write "entities": [] for a text that has none`,
    );
  }
}

/** Labels are expected, so any sign of columns is enough: their reader then names the row that is wrong. */
function detectLabelledFormat({ head }: Input): LineFormat {
  const format = detectFormat(head);
  if (format !== "text") return format;
  const layout = findColumnLayout(head);
  const areRows = layout.rows.every(({ line, cells }) => line.text.includes("\t") || cells.length === 1);
  return hasTags(layout) || areRows ? "columns" : "text";
}
