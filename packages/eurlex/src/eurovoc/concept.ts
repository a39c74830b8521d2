/** A EuroVoc descriptor in one language. */
export interface Concept {
  /** The number at the end of its URI. */
  id: string;
  label: string;
  otherLabels: string[];
  /** Its definitions and scope notes. */
  notes: string[];
  /** The ids of its broader and related concepts. */
  neighbours: string[];
}

/** The prefix keeps a concept's number apart from other ids in one knowledge base. */
export function entityIdOf(conceptId: string): string {
  return `eurovoc:${conceptId}`;
}
