import type { Link, Mention } from "@nomen/core";
import { type KnowledgeBase, NameIndex } from "@nomen/knowledge";
import { Entries } from "@nomen/linking/internal";
import type { AnnotatedDocument } from "../component.js";

/** A mention that was found as the name of just one entry is that entry, which takes no model to tell. */
export class NameLinker {
  readonly #names: NameIndex;
  readonly #entries: Entries;

  constructor(names: NameIndex, knowledgeBase: KnowledgeBase) {
    this.#names = names;
    this.#entries = new Entries(knowledgeBase);
  }

  /** `judge` links all the mentions, so that the sure ones help to tell namesakes apart. It is called only if needed. */
  async link(
    document: AnnotatedDocument,
    judge: () => Promise<AnnotatedDocument>,
  ): Promise<AnnotatedDocument> {
    const own = document.entities.map((mention) => this.#soleEntry(mention));
    const byGroup = new Map<number | undefined, Set<string>>();
    for (const [place, { group }] of document.entities.entries()) {
      if (own[place] && group !== undefined)
        byGroup.set(group, (byGroup.get(group) ?? new Set()).add(own[place]));
    }
    // An acronym or a short form goes with the name that it stands for.
    const ids = document.entities.map(({ group }, place) => {
      const shared = byGroup.get(group);
      return own[place] ?? (shared?.size === 1 ? [...shared][0] : undefined);
    });
    const { entities } = ids.includes(undefined) ? await judge() : document;

    let last = entities.reduce((most, { group = 0 }) => Math.max(most, group), -1);
    // One entry has one group, and two entries never share one.
    const judged = entities.filter((_, place) => !ids[place]);
    const groups = new Map(judged.map(({ link, group }) => [link?.id, group]));
    const taken = new Set(judged.map(({ group }) => group));
    const linked = entities.map((mention, place) => {
      const id = ids[place];
      if (!id) return mention;
      const group =
        groups.get(id) ?? (mention.group === undefined || taken.has(mention.group) ? ++last : mention.group);
      groups.set(id, group);
      taken.add(group);
      return { ...mention, group, link: this.#linkTo(id) };
    });
    return { ...document, entities: linked };
  }

  #soleEntry({ text, foundBy }: Mention): string | undefined {
    const names = foundBy === "aliases" ? this.#names.get(NameIndex.keyOf(text)) : undefined;
    return names?.every(({ id }) => id === names[0]!.id) ? names[0]?.id : undefined;
  }

  #linkTo(id: string): Link {
    const { title, description, url } = this.#entries.get(id);
    return { id, title, ...(description && { description }), ...(url && { url }) };
  }
}
