import { hash } from "node:crypto";
import type { Place } from "@nomen/core";
import { describePlace } from "@nomen/core/internal";
import { quote } from "../quote.js";
import { type Check, MOST_REMEMBERED } from "./check.js";
import type { Findings } from "./findings.js";

/** Inside a document, shorter sentences are headings and dates, which repeat by nature. */
const FEWEST_WORDS = 5;

interface Sighting {
  place: Place;
  set: number;
  labels: string;
}

/** Finds a sentence that stands twice in one set, or in two sets. Letter case and blanks do not count. */
export function createRepeatCheck(findings: Findings, warn: (message: string) => void): Check {
  const seen = new Map<string, Sighting>();
  return {
    see({ words, entities, place, set, isAlone }) {
      if (!isAlone && words.length < FEWEST_WORDS) return;
      const key = hash("sha1", words.join("").toLowerCase(), "base64");
      const labels = entities
        .map(({ start, end, type }) => `${words.slice(start, end).join("")}/${type}`)
        .join();
      const first = seen.get(key);
      if (first) {
        const difference = first.labels.toLowerCase() === labels.toLowerCase() ? "" : ", with other labels";
        const message = `${quote(words.join(" "))} is also at ${describePlace(first.place)}${difference}`;
        findings.add(first.set === set ? "duplicate" : "in-two-sets", place, message);
      } else if (seen.size < MOST_REMEMBERED) {
        seen.set(key, { place, set, labels });
        if (seen.size < MOST_REMEMBERED) return;
        const most = MOST_REMEMBERED.toLocaleString("en");
        warn(`${describePlace(place)}: sentences after this are compared only with the first ${most}`);
      }
    },
  };
}
