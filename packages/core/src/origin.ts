import type { Document } from "./document.js";
import { describePlace, InputError, type Place } from "./errors.js";

// Kept beside the documents, not in them, so that a path never reaches an output file.
const origins = new WeakMap<Document, Place>();

/** Remembers where a document was read, for messages about it from any package. */
export function setOrigin(document: Document, place: Place): void {
  origins.set(document, place);
}

export function originOf(document: Document): Place | undefined {
  return origins.get(document);
}

/** Names a document in a message: by its file and line, else its id, else its position. */
export function describeDocument(document: Document, index: number): string {
  const place = origins.get(document);
  if (place) return describePlace(place);
  return `document ${document.id === undefined ? index + 1 : JSON.stringify(document.id)}`;
}

/** Names the document's file and line, or else its place among those that a program gave. */
export function documentError(code: string, message: string, document: Document, index: number): InputError {
  const place = originOf(document);
  return new InputError(code, place ? message : `${describeDocument(document, index)}: ${message}`, place);
}

/** Whether its `meta.labelledBy` says that a model gave its entities. */
export function isModelLabelled({ meta }: Document): boolean {
  return /^model\b/i.test(String(meta?.labelledBy));
}
