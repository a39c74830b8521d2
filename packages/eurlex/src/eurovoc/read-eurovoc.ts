import type { Entity } from "@nomen/knowledge";
import { entityIdOf } from "./concept.js";
import { type ReadEurovocOptions, readConcepts } from "./read-concepts.js";

/**
 * The EU's thesaurus as entities for a knowledge base, with ids such as `eurovoc:2449`.
 * @param file - SKOS written as YAML, or the publisher's `desc_<language>.xml`. It may be gzipped.
 */
export async function* readEurovoc(file: string, options: ReadEurovocOptions = {}): AsyncIterable<Entity> {
  const concepts = await readConcepts(file, options);
  const known = new Set(concepts.map(({ id }) => id));
  for (const { id, label, otherLabels, notes, neighbours } of concepts) {
    yield {
      id: entityIdOf(id),
      title: label,
      type: "concept",
      ...(notes.length > 0 && { text: notes.join(" ") }),
      aliases: otherLabels,
      links: neighbours.filter((other) => known.has(other)).map(entityIdOf),
      url: `http://eurovoc.europa.eu/${id}`,
    };
  }
}
