import { InputError } from "@nomen/core";
import { FAILSAFE_SCHEMA, load, YAMLException } from "js-yaml";
import { z } from "zod";
import type { Concept } from "./concept.js";

const strings = z.union(
  [z.array(z.string()), z.string().transform((one) => [one])],
  "must be text or a list",
);
const byLanguage = z.record(z.string(), strings, "must give its texts by language");
const THESAURUS = z.object(
  {
    concepts: z.record(
      z.string(),
      z.object({
        prefLabel: byLanguage,
        altLabel: byLanguage.nullish(),
        definition: byLanguage.nullish(),
        scopeNote: byLanguage.nullish(),
        broader: strings.nullish(),
        related: strings.nullish(),
      }),
      "must map each id to its concept",
    ),
  },
  'must have "concepts"',
);

/** The concepts of SKOS written as YAML that have a label in `language`. */
export function parseSkosYaml(yaml: string, file: string, language = "en"): Concept[] {
  const { data, error } = THESAURUS.safeParse(loadStrings(yaml, file));
  if (error) {
    const { path, message } = error.issues[0]!;
    const problem = `${path.join(".") || "it"} ${message}`;
    throw new InputError("BAD_EUROVOC", `is not EuroVoc as YAML or XML: ${problem}`, { file });
  }
  const concepts = Object.entries(data.concepts).flatMap(([id, concept]): Concept[] => {
    const label = concept.prefLabel[language]?.[0];
    if (!label) return [];
    const notes = [concept.definition, concept.scopeNote].flatMap((texts) => texts?.[language] ?? []);
    const neighbours = [...(concept.broader ?? []), ...(concept.related ?? [])];
    return [{ id, label, otherLabels: concept.altLabel?.[language] ?? [], notes, neighbours }];
  });
  const languages = new Set(Object.values(data.concepts).flatMap(({ prefLabel }) => Object.keys(prefLabel)));
  if (concepts.length === 0 && languages.size > 0) {
    const message = `has no label in "${language}"; choose from ${[...languages].join(", ")}`;
    throw new InputError("BAD_EUROVOC", message, { file });
  }
  return concepts;
}

function loadStrings(yaml: string, file: string): unknown {
  try {
    // Ids and labels such as 1 and "null" stay text.
    return load(yaml, { schema: FAILSAFE_SCHEMA });
  } catch (cause) {
    if (!(cause instanceof YAMLException)) throw cause;
    const line = cause.mark && cause.mark.line + 1;
    throw new InputError("BAD_EUROVOC", `is not valid YAML: ${cause.reason}`, { file, line, cause });
  }
}
