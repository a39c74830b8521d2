import { findActNouns } from "./act-nouns.js";
import type { Citation } from "./citation.js";
import type { Description } from "./describe-acts.js";
import { matchAt, pattern } from "./patterns.js";

/** A name that a text gives to an act. */
export interface Definition {
  name: string;
  index: number;
  act: Citation;
}

const HEREINAFTER =
  "(?:[Hh]ere(?:in)?after(?: referred to as| called| also)?|im Folgenden|nachstehend|nachfolgend|kurz|ci-après(?: dénommée?)?|dite?)[:,]? ";
const ARTICLE = "(?:(?:[Tt]he|die|der|le|la) )?";
/** Between two names in quotation marks. */
const OR = `(?<=[’'"”“»]) (?:or|oder|ou)(?= )`;
/** Between a name and its acronym: "(Datenschutz-Grundverordnung – DSGVO)". */
const ALSO = String.raw`(?:,| -)(?= [A-Z][A-Za-z-]{1,8}[A-Z]\))`;
const DEFINITION = pattern(
  `(?<opening>[(;,]|${OR}|${ALSO}) ?(?<lead>${HEREINAFTER})?${ARTICLE}(?<quote>[‘'"“„«‚] ?)?${ARTICLE}` +
    String.raw`(?<name>[^\s()‘’'"“”„«»;,][^()‘’'"“”„«»;,\n]{1,70}?) ?(?:[’'"”“»‘] ?)?(?:genannt)?(?:\)|(?=${OR}|${ALSO})|(?<=»)(?=[.,]))`,
  "g",
);
/** What may lie between a description and the bracket that names it. */
const FILLER = pattern("^\\)?(?:,? as amended| geänderten Fassung)?,? ?$");
/** A number, or the treaty that comes before one. */
const NO_NAME = /\d\/\d|^(?:EEC|ECSC|EC)$/;
const OTHER_NOUN = /\b(?:Code|code|Act)\b|^European .* Law$|kodex$|[a-z-](?:VO|RL)$/;
/** Acts' acronyms begin or end with their noun, as do GDPR, RGPD, DS-GVO, CRD IV and DSA. */
const ACRONYMS: Record<string, RegExp> = {
  regulation: /^R|(?:R|VO|A|C)$/,
  directive: /^D|(?:D|RL) ?(?:[IV]{0,3}|\d)$/,
};
/** A name with the act's place in a series: "Rome I", "Solvency II", "Brussels I Recast", "NIS2". */
const EDITION =
  /^(?!Annex|Anhang|Chap|Kapitel|Tit|Part|Teil|Phase|Stage|Class)(?:\p{Lu}\p{Ll}+\s(?:I{1,3}|IV)(?:a|\sbis|\s[Rr]ecast)?|[A-Z]{3,6}\s?[2-6])$/u;
/** After these, an acronym is more likely that of a body, a fund or a term. */
const CREATED_BY = pattern(
  String.raw`(?<=\b(?:(?:established|set up|created) (?:by|under)|(?:defined|referred to) in|créée? par l[ea]|instituée? par l[ea]) (?:[\w()]{1,12} ){0,4})`,
  "y",
);
/** A title that ends with that of the act it amends, and so with that act's name. */
const INNER_TITLE = /\d\/\d{1,4}(?:\/[A-Z]{2,4})?[^/]{70,800}$/;
const AMENDING =
  "(?:and (?:amending|repealing)|und zur (?:Änderung|Aufhebung) der|et (?:modifiant|abrogeant) l(?:a|es?))";
/** A title whose own act has no number here: the name after it is not that of the last act that it amends. */
const AMENDED = pattern(`(?<=${AMENDING} (?:(?:Council|Commission) )?)`, "y");
const AMENDED_IN_LIST = pattern(String.raw`(?<=${AMENDING} [^\n;]{1,200})`, "y");
/** An act that has a subject before its amendments has a name of its own. */
const OWN_SUBJECT = pattern(AMENDING);
const LONGEST_BRACKET = 130;

/** The names in brackets after an act: "(‘the Basic Regulation’)", "(OJ L 119, p. 1; ‘the GDPR’)". */
export function findDefinitions(text: string, descriptions: readonly Description[]): Definition[] {
  const definitions: Definition[] = [];
  for (const [place, description] of descriptions.entries()) {
    const { act, end } = description;
    const limit = Math.min(end + LONGEST_BRACKET, descriptions[place + 1]?.act.start ?? Infinity);
    let [reach, namedTo] = [end, -1];
    for (const match of text.slice(act.end, limit).matchAll(DEFINITION)) {
      const index = act.end + match.index;
      if (index > reach && !FILLER.test(text.slice(reach, index))) break;
      if (!match[0].endsWith(")")) reach = Math.max(reach, index + match[0].length);
      // A second name is as sure as the first in its bracket.
      const groups = index === namedTo ? { ...match.groups, opening: "(" } : match.groups!;
      if (!namesAct(text, description, index, groups)) continue;
      definitions.push({ name: match.groups!.name!, index, act });
      namedTo = index + match[0].length;
    }
  }
  return definitions;
}

function namesAct(
  text: string,
  { act, titleStart, titleEnd }: Description,
  index: number,
  { opening, lead, quote, name = "" }: Record<string, string | undefined>,
): boolean {
  const isMarked = lead !== undefined || quote !== undefined;
  if ((opening !== "(" && !isMarked) || NO_NAME.test(name)) return false;
  const isInTitle = titleStart < index && index < titleEnd;
  const title = isInTitle ? text.slice(titleStart, index) : "";
  if (INNER_TITLE.test(title) && !OWN_SUBJECT.test(title)) return false;
  if (titleStart === titleEnd && matchAt(act.continuesList ? AMENDED_IN_LIST : AMENDED, text, act.start))
    return false;
  const [noun] = findActNouns(name);
  // "(see that Regulation)" is an aside.
  if (noun)
    return (
      noun.type === act.type &&
      !noun.isPlural &&
      (isMarked || /^(?:\p{Lu}|r[èe]glement|directive)/u.test(name))
    );
  if (matchAt(CREATED_BY, text, act.start)) return false;
  if (OTHER_NOUN.test(name)) return isMarked || /^\p{Lu}/u.test(name);
  if (EDITION.test(name) && act.type !== "decision") return true;
  return (isMarked || !isInTitle) && isAcronym(name) && ACRONYMS[act.type]?.test(name) === true;
}

export function isAcronym(name: string): boolean {
  return /^[A-Z][A-Za-z-]{1,8}[A-Z] ?(?:[IV]{1,3}|\d)?$/.test(name);
}
