import type { Span, TypedSpan } from "@nomen/core";
import { byPlace, isInsideWord } from "@nomen/tokenization";
import type { NamedEntity } from "./answer.js";
import type { PrelabelCounts } from "./options.js";
import type { Passage } from "./passages.js";

type Text = Pick<Passage, "text" | "words">;

/**
 * Finds a model's entities in their passage, longer ones first. Models often name a repeated entity once, so all its
 * places are marked. One that is given two types needs a place for each. What does not fit is counted in `dropped`.
 */
export function alignAnswer(
  passage: Text,
  answer: readonly NamedEntity[],
  types: readonly string[],
  dropped: PrelabelCounts["dropped"],
): TypedSpan[] {
  const typesByName = new Map<string, string[]>();
  for (const { text, type: given } of answer) {
    const type = types.includes(given)
      ? given
      : types.find((each) => each.toLowerCase() === given.trim().toLowerCase());
    if (type === undefined) dropped.unknownType++;
    else typesByName.set(text.trim(), [...(typesByName.get(text.trim()) ?? []), type]);
  }

  const spans: TypedSpan[] = [];
  for (const [name, own] of [...typesByName].sort(([a], [b]) => b.length - a.length)) {
    const places = findPlaces(passage, name);
    const free = places.filter(
      ({ start, end }) => !spans.some((span) => start < span.end && span.start < end),
    );
    if (places.length === 0) dropped.notInText += own.length;
    else if (free.length === 0 || (new Set(own).size > 1 && free.length !== own.length))
      dropped.conflicting += own.length;
    else spans.push(...free.map((place, index) => ({ ...place, type: own[index] ?? own[0]! })));
  }
  return spans.sort(byPlace);
}

/** Blanks, quotation marks and hyphens may differ, and letter case too where nothing else fits. Letters may not. */
function findPlaces({ text, words }: Text, name: string): Span[] {
  if (name === "" || name.length > 2 * text.length) return [];
  const pattern = (name.match(/[\p{L}\p{N}\p{M}]+|\S/gu) ?? []).reduce(
    (joined, piece, index, pieces) =>
      joined +
      (index === 0 ? "" : isWord(piece) && isWord(pieces[index - 1]!) ? "\\s+" : "\\s*") +
      toPattern(piece),
    "",
  );
  const [starts, ends] = [new Set(words.map(({ start }) => start)), new Set(words.map(({ end }) => end))];
  for (const flags of ["gu", "giu"]) {
    const places = Array.from(text.matchAll(new RegExp(pattern, flags)), ({ 0: found, index }) => ({
      start: index,
      end: index + found.length,
    })).filter(({ start, end }) => !isInsideWord(text, start) && !isInsideWord(text, end));
    // "parcels" is a part of "parcels-db" only if the text has it nowhere else.
    const whole = places.filter(({ start, end }) => starts.has(start) && ends.has(end));
    if (places.length > 0) return whole.length > 0 ? whole : places;
  }
  return [];
}

const isWord = (piece: string): boolean => /^[\p{L}\p{N}\p{M}]/u.test(piece);
const ALIKE = ["'‘’", '"“”', "-‐‑–"];

function toPattern(piece: string): string {
  if (isWord(piece))
    return `(?:${[...new Set([piece, piece.normalize("NFC"), piece.normalize("NFD")])].join("|")})`;
  const marks = ALIKE.find((alike) => alike.includes(piece)) ?? piece;
  return `[${Array.from(marks, (mark) => `\\u{${mark.codePointAt(0)!.toString(16)}}`).join("")}]`;
}
