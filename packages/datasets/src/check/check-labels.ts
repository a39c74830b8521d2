import type { Place } from "@nomen/core";
import { describePlace } from "@nomen/core/internal";
import { quote } from "../quote.js";
import { type Check, MOST_REMEMBERED, type SeenSentence, times } from "./check.js";
import type { Findings } from "./findings.js";

interface Use {
  type: string;
  count: number;
  /** Where it is first. */
  place: Place;
}

/** A string left unlabelled can be told only once all labels are known, so sentences are kept for it. */
const MOST_KEPT_WORDS = 1_000_000;
const LONGEST_SOUGHT_NAME = 6;

/** Finds a string that has two types, or that is labelled in most places but not in all. */
export function createLabelCheck(findings: Findings): Check {
  const usesOf = new Map<string, Use[]>();
  const kept: SeenSentence[] = [];
  let keptWords = 0;
  return {
    see(sentence) {
      const { words, entities, place } = sentence;
      keptWords += words.length;
      if (keptWords <= MOST_KEPT_WORDS) kept.push(sentence);
      for (const { start, end, type } of entities) {
        const name = words.slice(start, end).join(" ");
        const uses = usesOf.get(name);
        const use = uses?.find((other) => other.type === type);
        if (use) use.count++;
        else if (uses) uses.push({ type, count: 1, place });
        else if (usesOf.size < MOST_REMEMBERED) usesOf.set(name, [{ type, count: 1, place }]);
      }
    },
    finish() {
      for (const [name, uses] of usesOf) {
        if (uses.length === 1) continue;
        const [usual, ...others] = uses.sort((a, b) => b.count - a.count);
        for (const { type, count, place } of others) {
          findings.add(
            "conflict",
            place,
            `${quote(name)} is ${type} ${times(count)}, but ${describe(usual!)}`,
          );
        }
      }
      for (const [name, { count, place }] of findUnlabelled(kept, usesOf)) {
        const usual = usesOf.get(name)![0]!;
        // "May" and "US" are often no names, so only the rarer way is suspect.
        if (count >= usual.count) continue;
        findings.add(
          "unlabelled",
          place,
          `${quote(name)} has no label ${times(count)}, but is ${describe(usual)}`,
        );
      }
    },
  };
}

function describe({ type, count, place }: Use): string {
  return `${type} ${times(count)} (first at ${describePlace(place)})`;
}

/** Where each labelled string stands outside every entity. The longest that starts at a word is taken. */
function findUnlabelled(
  sentences: readonly SeenSentence[],
  names: ReadonlyMap<string, unknown>,
): Map<string, Omit<Use, "type">> {
  const firstWords = new Set(Array.from(names.keys(), (name) => name.split(" ", 1)[0]!));
  const found = new Map<string, Omit<Use, "type">>();
  for (const { words, entities, place } of sentences) {
    let start = 0;
    for (const next of [...entities, { start: words.length, end: words.length }]) {
      for (; start < next.start; start++) {
        if (!firstWords.has(words[start]!)) continue;
        for (let end = Math.min(next.start, start + LONGEST_SOUGHT_NAME); end > start; end--) {
          const name = words.slice(start, end).join(" ");
          if (!names.has(name)) continue;
          const { count = 0, place: first = place } = found.get(name) ?? {};
          found.set(name, { count: count + 1, place: first });
          start = end - 1;
          break;
        }
      }
      start = next.end;
    }
  }
  return found;
}
