import type { Document, Mention } from "@nomen/core";
import { findCitations } from "@nomen/eurlex";
import { fillGaps } from "@nomen/eurlex/internal";

/** A citation replaces the entities inside it: "Spain" in "Commission v Spain" is part of a case's name. */
export function addCitations(
  document: Document & { entities: Mention[] },
): Document & { entities: Mention[] } {
  return { ...document, entities: fillGaps(findCitations(document.text), document.entities) };
}
