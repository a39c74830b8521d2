import type { Connection } from "./connection.js";
import { editDistance } from "./edit-distance.js";
import { joinWords } from "./fold-name.js";
import { dropLegalForms, LEGAL_FORMS } from "./legal-forms.js";
import { findNearKeys, numbersOf } from "./spelling-index.js";

/** The keys that folded words may be a misspelling of, each with its edits. Not all of them need be stored. */
export function findMisspeltKeys(
  connection: Connection,
  words: readonly string[],
  most: number,
): Map<string, number> {
  const found = new Map<string, number>();
  const keep = (key: string, edits: number): void => {
    if (edits <= most && edits < (found.get(key) ?? Infinity)) found.set(key, edits);
  };
  for (const [reading, spent] of readingsOf(words)) {
    keep(reading, spent);
    if (spent >= most) continue;
    for (const [key, edits] of findNearKeys(connection, reading, most - spent)) keep(key, spent + edits);
  }
  return found;
}

/** A slip can hide a legal form, or fake one, and so change the key by more letters than were mistyped. */
function readingsOf(words: readonly string[]): Map<string, number> {
  const stem = dropLegalForms(words);
  const readings = new Map([[joinWords(stem), 0]]);
  const add = (kept: readonly string[], edits: number): void => {
    const key = joinWords(kept);
    if (!readings.has(key)) readings.set(key, edits);
  };
  // "Pepsi Co" is PepsiCo.
  if (stem.length < words.length) add(words, 0);

  for (const all of stem.length < words.length ? [words, stem] : [words]) {
    // "Acme GmHb", "Acme S.B.A."
    for (let start = all.length - 1; start >= Math.max(1, all.length - 3); start--) {
      if (start < all.length - 1 && all[start]!.length > 2) break;
      const form = nearestForm(all.slice(start).join(""));
      if (form !== undefined) add(dropLegalForms([...all.slice(0, start), form]), 1);
    }
    // "AcmeGmbH"
    const last = all.at(-1)!;
    for (let cut = 1; cut < last.length - 1; cut++) {
      if (!LEGAL_FORMS.has(last.slice(cut))) continue;
      const kept = dropLegalForms([...all.slice(0, -1), last.slice(0, cut), last.slice(cut)]);
      // Two letters end too many ordinary words to be cut from a short one: Costco, Teresa.
      if (last.length - cut > 2 || joinWords(kept).length >= 8) add(kept, 1);
    }
  }
  return readings;
}

function nearestForm(word: string): string | undefined {
  if (numbersOf(word) !== "") return undefined;
  for (const form of LEGAL_FORMS) if (editDistance(word, form, 1) <= 1) return form;
  return undefined;
}
