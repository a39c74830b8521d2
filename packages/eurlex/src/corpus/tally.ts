import type { CorpusMention } from "./to-mentions.js";

/** How often each wording meant each entity, in one split. */
export class Tally {
  documents = 0;
  mentions = 0;
  /** Counts by entity, then by wording. */
  readonly entities = new Map<string, Map<string, number>>();

  add(mentions: readonly CorpusMention[]): void {
    this.documents++;
    this.mentions += mentions.length;
    for (const { text, link } of mentions) {
      if (!this.entities.has(link.id)) this.entities.set(detach(link.id), new Map());
      const wordings = this.entities.get(link.id)!;
      const count = wordings.get(text);
      wordings.set(count ? text : detach(text), (count ?? 0) + 1);
    }
  }
}

/** V8 keeps a whole string alive for as long as any slice of it, so what outlives a document is copied. */
export function detach(slice: string): string {
  return structuredClone(slice);
}
