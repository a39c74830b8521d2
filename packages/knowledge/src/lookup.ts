import { InputError } from "@nomen/core";
import type { Connection } from "./connection.js";
import { foldWords, joinWords, tidyName } from "./fold-name.js";
import type { LookupOptions, Match } from "./knowledge-base.js";
import { dropLegalForms, mayDropForm } from "./legal-forms.js";
import { findMisspellings, type Misspelling } from "./misspellings.js";
import { type Naming, normalise, priorsOf, priorsOfSpelling, totalCount } from "./priors.js";
import { MOST_EDITS } from "./spelling-index.js";
import { differBySlips } from "./word-slips.js";

const DEFAULT_LIMIT = 30;
/** Beside closer matches, those with another legal form share one sighting in this many more. */
const LEGAL_FORM_ODDS = 10;
/** Each further edit makes a match this much less likely. */
const EDIT_ODDS = 20;
const CLOSENESS: Record<Match["match"], number> = { exact: 0, folded: 1, "legal-form": 2, misspelt: 3 };

const NAMINGS = `
  SELECT json_object(
    'name', name, 'count', count, 'id', id, 'title', title, 'type', type, 'popularity', popularity
  ) AS row
  FROM names CROSS JOIN entities ON number = entity WHERE key = ?`;

export function lookup(connection: Connection, name: string, options: LookupOptions = {}): Match[] {
  const { limit = DEFAULT_LIMIT, maxEdits = MOST_EDITS } = options;
  if (!(limit >= 0)) throw new InputError("BAD_SETTING", `limit must be 0 or more, not ${limit}`);
  if (![0, 1, 2].includes(maxEdits)) {
    throw new InputError("BAD_SETTING", `maxEdits must be 0, 1 or 2, not ${maxEdits}`);
  }
  const type = options.type?.toLowerCase();
  const words = foldWords(name);
  if (words.length === 0) return [];
  const namingsOf = (key: string): Naming[] =>
    connection
      .rows<Naming>(NAMINGS, [key])
      .filter((naming) => type === undefined || naming.type?.toLowerCase() === type)
      .filter((naming) => mayDropForm(words, naming.name, naming.type));

  const key = joinWords(dropLegalForms(words));
  const namings = namingsOf(key);
  const matches =
    namings.length > 0
      ? matchSameKey(tidyName(name), joinWords(words), namings)
      : matchMisspelt(key, findMisspellings(connection, words, maxEdits), namingsOf);
  // The last rule keeps the order in which entities were added from showing in the result.
  matches.sort(
    (a, b) => b.prior - a.prior || CLOSENESS[a.match] - CLOSENESS[b.match] || (a.id < b.id ? -1 : 1),
  );
  return matches.slice(0, limit);
}

function matchSameKey(mention: string, folded: string, namings: readonly Naming[]): Match[] {
  const kinds = new Map<string, Match["match"]>([[mention, "exact"]]);
  const closest = new Map<string, Naming>();
  const rank = ({ name }: Naming): number => CLOSENESS[kinds.get(name)!];
  for (const naming of namings) {
    const { name, id } = naming;
    if (!kinds.has(name)) kinds.set(name, joinWords(foldWords(name)) === folded ? "folded" : "legal-form");
    const known = closest.get(id);
    if (!known || rank(naming) < rank(known)) closest.set(id, naming);
  }

  const toMatches = (priorOf: (id: string) => number): Match[] =>
    Array.from(closest.values(), (naming) =>
      toMatch(naming, priorOf(naming.id), kinds.get(naming.name)!, 0, 1),
    );
  if (closest.size === 1) return toMatches(() => 1);

  const close = namings.filter((naming) => rank(naming) <= CLOSENESS.folded);
  const priors = priorsOfSpelling(mention, close);
  const others = priorsOf(namings.filter(({ id }) => !priors.has(id)));
  const share = 1 / (totalCount(close) + LEGAL_FORM_ODDS);
  for (const [id, prior] of others) priors.set(id, prior * share);
  if (others.size > 0) normalise(priors);
  return toMatches((id) => priors.get(id)!);
}

function matchMisspelt(
  key: string,
  misspellings: readonly Misspelling[],
  namingsOf: (key: string) => Naming[],
): Match[] {
  const closest = new Map<string, Match>();
  // By name and id, since two readings may lead to the same one.
  const namings = new Map<string, Naming>();
  for (const { key: other, edits, words } of misspellings) {
    const similarity = 1 - edits / Math.max(key.length, other.length);
    for (const naming of namingsOf(other)) {
      if (!differBySlips(words, dropLegalForms(foldWords(naming.name)))) continue;
      const known = closest.get(naming.id);
      if (!known)
        closest.set(naming.id, toMatch(naming, 0, edits ? "misspelt" : "folded", edits, similarity));
      if (!known || known.edits === edits) namings.set(`${naming.name}\0${naming.id}`, naming);
    }
  }
  const priors = priorsOf([...namings.values()]);
  for (const { id, edits } of closest.values()) priors.set(id, priors.get(id)! / EDIT_ODDS ** edits);
  normalise(priors);
  return Array.from(closest.values(), (match) => ({ ...match, prior: priors.get(match.id)! }));
}

function toMatch(
  naming: Naming,
  prior: number,
  match: Match["match"],
  edits: number,
  similarity: number,
): Match {
  const { id, title, type, name } = naming;
  return { id, title, ...(type !== null && { type }), prior, alias: name, match, edits, similarity };
}
