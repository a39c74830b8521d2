import { tidyName } from "./fold-name.js";
import type { Entity } from "./knowledge-base.js";

const QUALIFIER = / \([^()]*\)$/;

export function titleOf({ id, title }: Entity): string {
  return title?.trim() ? title : id;
}

/** Every name of an entity, with its count if it has one. */
export function namesOf(entity: Entity): Map<string, number | null> {
  const title = tidyName(titleOf(entity));
  // Nobody writes "Mercury (planet)" in a sentence.
  const names = new Map<string, number | null>([
    [title, null],
    [title.replace(QUALIFIER, ""), null],
  ]);
  for (const alias of entity.aliases ?? []) {
    const name = tidyName(typeof alias === "string" ? alias : alias.name);
    const known = names.get(name) ?? null;
    names.set(name, typeof alias === "string" ? known : (known ?? 0) + alias.count);
  }
  return names;
}
