import {
  type Document,
  describeDocument,
  InputError,
  isModelLabelled,
  originOf,
  type Place,
} from "@nomen/core";
import { checkLimit, nameOf, quote } from "@nomen/io";
import { findColumnLayout, hasTags } from "../formats/columns/layout.js";
import type { Input } from "../formats/format.js";
import { LIMITS } from "../limits.js";
import { detectFormat, isFilled } from "./detect-format.js";
import { collect, type ReadOptions, streamWith } from "./read-documents.js";
import type { LineFormat } from "./readers.js";

export interface ReadLabelledOptions extends ReadOptions {
  /** True by default, as a recogniser needs. Set it to false for linking data, whose entities may have no type. */
  requireTypes?: boolean;
}

/**
 * Reads training or gold data: at least one document, each with `entities`. An unlabelled record is
 * left out with a warning, because taking it to have no entity would teach a model to miss those it has.
 */
export function readLabelledDocuments(
  source: string,
  options: ReadLabelledOptions = {},
): Promise<Document[]> {
  return collect(streamLabelledDocuments(source, options));
}

export async function* streamLabelledDocuments(
  source: string,
  options: ReadOptions & { requireTypes?: boolean | "unless linked" },
): AsyncGenerator<Document> {
  const file = nameOf(source);
  if (options.format === "text") throw plainText({ file });
  const types = new Set<string>();
  let [labelled, unlabelled, bad] = [0, 0, 0];
  let firstUnlabelled: Document | undefined;
  let isDrafted = false;
  const onBadRecord =
    options.onBadRecord &&
    ((error: InputError): void => {
      bad++;
      options.onBadRecord!(error);
    });

  for await (const document of streamWith(
    source,
    { ...options, onBadRecord },
    { detect: detectLabelledFormat },
  )) {
    if (!document.entities) {
      firstUnlabelled ??= document;
      unlabelled++;
      continue;
    }
    const isExcused = options.requireTypes === "unless linked" && document.entities.some(({ link }) => link);
    if (options.requireTypes !== false && !isExcused) {
      try {
        checkTypes([document]);
      } catch (error) {
        if (!onBadRecord) throw error;
        onBadRecord(error as InputError);
        continue;
      }
      for (const { type } of document.entities) types.add(type);
      checkLimit(LIMITS.types, types.size, originOf(document) ?? { file });
    }
    if (options.heldOut && !isDrafted && isModelLabelled(document)) {
      isDrafted = true;
      options.onWarning?.(
        `${describeDocument(document, labelled)}: is model-labelled, so a score on it measures agreement with that model`,
      );
    }
    labelled++;
    yield document;
  }

  if (labelled + unlabelled + bad === 0) {
    throw new InputError("EMPTY_FILE", "is empty; give a file with labelled sentences", { file });
  }
  if (!firstUnlabelled) return;
  if (labelled === 0) {
    const message =
      'no record is labelled; give each "entities", a list of {"start", "end", "type"}, or export tasks that ' +
      "were done and accepted, or give a table the columns start, end and type";
    throw new InputError("NOT_LABELLED", message, originOf(firstUnlabelled));
  }
  options.onWarning?.(
    `${describeDocument(firstUnlabelled, 0)}: records that are unlabelled, skipped or rejected teach nothing, so ` +
      `${unlabelled} of ${labelled + unlabelled} were left out, starting here; ` +
      "an empty list of entities says that a text has none",
  );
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

/** Labels are expected, so any sign of columns is enough: their reader then names the row that is wrong. */
function detectLabelledFormat(input: Input): LineFormat {
  const format = detectFormat(input);
  if (format !== "text") return format;
  const layout = findColumnLayout(input);
  const areRows = layout.rows.every(({ line, cells }) => line.text.includes("\t") || cells.length === 1);
  if (hasTags(layout) || areRows) return "columns";
  throw plainText({ file: input.file, line: input.head.find(isFilled)?.number });
}

function plainText(place: Place): InputError {
  const message =
    'is plain text, with no labels; give a token and its tag on each row, or JSON lines with "entities"';
  return new InputError("NOT_LABELLED", message, place);
}
