import type { Citation } from "./citation.js";
import { AUTHOR, FOOTNOTE_CALL, matchAt, pattern } from "./patterns.js";

/** An act with what follows its number: author, date, title, place in the Official Journal, amendments. */
export interface Description {
  act: Citation;
  /** Where its title begins and ends. Both are the end of the author when it has none. */
  titleStart: number;
  titleEnd: number;
  end: number;
}

const BY_AUTHOR = pattern(`(?: ${AUTHOR})?`, "iy");
const DATE = pattern(
  String.raw`,? (?:of|vom|du) \d{1,2}(?:\.|er)? [^\s\d]{3,9} \d{4}|(?= (?:on|concerning|laying down|establishing|imposing|amending|über|zur|relati(?:f|ve) (?:à|aux?)) )`,
  "y",
);
const JOURNAL = String.raw`[(\[] ?(?:OJ|ABl|JO)\b`;
/** In an act's own heading, the subject has a line of its own. */
const TITLE = pattern(
  String.raw`(?:\n(?=[a-zü]))?[^\n;]{0,800}?(?=( ?(?:${JOURNAL}|\s${FOOTNOTE_CALL}))|[\n;]|\.\s|$)`,
  "y",
);
const SOURCE = pattern(
  String.raw` ?(?:${JOURNAL}(?:[^()\[\]]|\([^()]{1,40}\)){0,200}[)\]]|${FOOTNOTE_CALL})`,
  "y",
);
const AMENDED = pattern(
  String.raw`^[,\s(]{1,3}(?:[^.;()]{0,60} )?(?:amended(?:,? most recently,?)? by|(?<=^,? )and by|resulting from|durch(?: die| den)?|modifiée?(?: en dernier lieu)? par l[ea]) (?:the )?(?:[A-Z]\w{1,12} ){0,2}$`,
);
const TITLE_VERB =
  /\b(?:amend|repeal|extend|impos|correct|replac|implement|supplement|appl[iy]|pursuant|Änderung|Aufhebung|Durchführung|Ergänzung|modifiant|abrogeant|complétant)/;

/** The acts that a text speaks of, without those that are only part of another's title or history. */
export function describeActs(text: string, acts: readonly Citation[]): Description[] {
  const descriptions: Description[] = [];
  // The latest act with a title: the one described, or one that amended it.
  let titled: (Description & { hasSource: boolean }) | undefined;
  for (const act of acts) {
    const [own, last] = [describe(text, act), descriptions.at(-1)];
    if (titled && act.start < titled.titleEnd) {
      const isDated = /^,?\s+(?:of|vom|du)\s/.test(text.slice(own.titleStart, own.titleEnd));
      if ((titled.hasSource && !isDated) || TITLE_VERB.test(text.slice(titled.titleStart, act.start)))
        continue;
      last!.titleEnd = Math.min(last!.titleEnd, act.start);
      last!.end = act.start;
    }
    titled = own;
    if (last && act.start - last.end < 120 && AMENDED.test(text.slice(last.end, act.start)))
      last.end = own.end;
    else descriptions.push(own);
  }
  return descriptions;
}

function describe(text: string, act: Citation): Description & { hasSource: boolean } {
  const titleStart = act.end + matchAt(BY_AUTHOR, text, act.end)![0].length;
  const date = matchAt(DATE, text, titleStart);
  const title = date && matchAt(TITLE, text, titleStart + date[0].length);
  const titleEnd = title ? title.index + title[0].length : titleStart;
  const source = matchAt(SOURCE, text, titleEnd);
  return { act, titleStart, titleEnd, end: titleEnd + (source?.[0].length ?? 0), hasSource: source !== null };
}
