import type { Entity } from "@nomen/knowledge";
import type { Split } from "./splits.js";
import { detach, type Tally } from "./tally.js";
import type { CorpusMention } from "./to-mentions.js";

const LONGEST_TEXT = 400;
/** A citation in full goes on with the act's date and subject: "… of 17 July 2000 establishing …". */
const REST_OF_TITLE =
  /^[\p{L}\s]{0,80}?\s(?:of|vom|du)\s\d{1,2}(?:\.|er)?\s\p{L}+\s\d{4}[\s,]+(\p{L}[^\n;]*?)(?=\s?\((?:OJ|ABl|JO|\d+\))|\.(?:\s|$)|[\n;]|$)/u;

/**
 * The entities of a corpus. Of a dev or test document it takes an entity's id, type and the annotator's
 * description, and nothing else, so that the knowledge base holds no wording that is scored later.
 */
export class FoundEntities {
  readonly #entities = new Map<string, Entity>();
  readonly #subjects = new Map<string, string>();

  add(text: string, split: Split, mentions: readonly CorpusMention[]): void {
    for (const { link, type, description, end } of mentions) {
      if (!this.#entities.has(link.id)) {
        const entity = {
          id: detach(link.id),
          ...(type && { type }),
          ...(description && { text: description }),
        };
        this.#entities.set(entity.id, entity);
      }
      if (split !== "train" || description || this.#subjects.has(link.id)) continue;
      const subject = REST_OF_TITLE.exec(text.slice(end, end + LONGEST_TEXT))?.[1];
      if (subject) this.#subjects.set(detach(link.id), detach(subject));
    }
  }

  /** Each is titled by its commonest wording in `train`, and has no title if it is not there. */
  *named(train: Tally): Generator<Entity> {
    for (const id of [...this.#entities.keys()].sort()) {
      const aliases = Array.from(train.entities.get(id) ?? [], ([name, count]) => ({ name, count }));
      aliases.sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1));
      const text = this.#subjects.get(id);
      yield {
        ...(text && { text }),
        ...this.#entities.get(id)!,
        ...(aliases[0] && { title: aliases[0].name.replace(/\s+/g, " "), aliases }),
      };
    }
  }
}
