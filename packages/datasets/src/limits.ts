import { InputError, type Place } from "@nomen/core";

interface Limit {
  most: number;
  unit: string;
  code: string;
  /** What is wrong, up to "the limit of". */
  fault: string;
  remedy: string;
}

const DOCUMENT = {
  code: "DOCUMENT_TOO_LONG",
  fault: "the document is longer than",
  remedy: "split it into several",
};

export const LIMITS = {
  documentLength: { ...DOCUMENT, most: 10_000_000, unit: "characters" },
  // Reading costs more by the line or the value than by the character, so these need limits of their own.
  documentRows: { ...DOCUMENT, most: 500_000, unit: "lines" },
  recordValues: { ...DOCUMENT, most: 5_000_000, unit: "JSON values" },
  recordLength: { ...DOCUMENT, most: 120_000_000, unit: "characters of JSON" },
  // Label Studio exports a whole project as one line.
  lineBytes: {
    most: 120_000_000,
    unit: "bytes",
    code: "LINE_TOO_LONG",
    fault: "the line is longer than",
    remedy: "give each document a line or a file of its own",
  },
  nesting: {
    most: 100,
    unit: "levels",
    code: "NESTED_TOO_DEEP",
    fault: "the JSON is nested deeper than",
    remedy: "remove the field that is",
  },
  types: {
    most: 1000,
    unit: "types",
    code: "TOO_MANY_TYPES",
    fault: "the entities up to here have more than",
    remedy: "see that the labels are types, not names or ids",
  },
} satisfies Record<string, Limit>;

export function limitError({ most, unit, code, fault, remedy }: Limit, place: Place): InputError {
  return new InputError(code, `${fault} the limit of ${most.toLocaleString("en")} ${unit}; ${remedy}`, place);
}

export function checkLimit(limit: Limit, amount: number, place: Place): void {
  if (amount > limit.most) throw limitError(limit, place);
}

export function checkDocumentLength(length: number, place: Place): void {
  checkLimit(LIMITS.documentLength, length, place);
}
