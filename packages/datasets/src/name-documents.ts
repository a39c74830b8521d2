import type { Document } from "@nomen/core";

/** Names each document by its cleaned id, else its position. No two names are alike, even in another letter case. */
export function createNamer(clean: (id: string) => string): (document: Document, index: number) => string {
  const taken = new Set<string>();
  return ({ id = "" }, index) => {
    let name = clean(id) || String(index + 1);
    while (taken.has(name.toLowerCase())) name += `-${index + 1}`;
    taken.add(name.toLowerCase());
    return name;
  };
}
