import type { Document } from "@nomen/core";
import type { Linker } from "@nomen/linking";

export function withoutLinks(documents: readonly Document[]): Document[] {
  return documents.map((document) => ({
    ...document,
    entities: document.entities?.map(({ link: _, ...mention }) => mention),
  }));
}

/** Links every mention that has a candidate. The linker never sees the labels. */
export async function predict(
  linker: Linker,
  gold: readonly Document[],
  signal: AbortSignal | undefined,
): Promise<Document[]> {
  const linked: Document[] = [];
  for await (const document of linker.linkAll(withoutLinks(gold), { threshold: 0, signal }))
    linked.push(document);
  return linked;
}
