import { pattern, WORD_END } from "./patterns.js";

/** What its articles' CELEX ids start with: those of the latest consolidation that has the same numbers. */
const VERSIONS = {
  tfeu: "12016E",
  teu: "12016M",
  charter: "12016P",
  euratom: "12016A",
  ecAfterAmsterdam: "12002E",
  euAfterAmsterdam: "12002M",
  ecBeforeAmsterdam: "11992E",
  eec: "11957E",
  ecsc: "11951K",
};

/** A sign follows the number directly. In "Article 7 of EU Regulation…" or "Article 5 EU GDPR" it starts another name. */
const sign = (signs: string): string =>
  String.raw`(?:${signs})(?<!\b(?:of|the|de[rs]|du|la) \w{2,3})(?!(?<!EG)[^\S\n]{1,3}[A-Z]| (?:regulation|directive|Verordnung|Richtlinie))`;

/** The ways to name a treaty. `ecTreaty` and the last two settle nothing alone. */
const NAMES = {
  tfeu: "TFEU|AEUV|TFUE|FEU Treaty|AEU-Vertrage?s?|[Tt]raité FUE|Treaty o[nf] the [Ff]unctioning of the (?:European Union|EU)|Vertrage?s? über die Arbeitsweise der Europäischen Union|[Tt]raité sur le fonctionnement de l['’]Union européenne",
  teu: "TEU|EUV|TUE|EU Treaty|EU-Vertrage?s?|[Tt]raité UE|Treaty on (?:the )?European Union|Vertrage?s? über die Europäische Union|[Tt]raité sur l['’]Union européenne",
  charter:
    "(?:EU )?Charter of [Ff]undamental [Rr]ights(?: of the European Union)?|EU Charter|CFR(?:EU)?|(?:EU-)?(?:GRC(?:h|harta)?|Grundrechte?charta)|Charta der Grundrechte(?: der Europäischen Union)?|[Cc]harte des droits fondamentaux(?: de l['’]Union européenne)?",
  euratom:
    "(?:Euratom|EAEC) Treaty|EA|EAGV|(?:Euratom|EAG)-Vertrage?s?|[Tt]raité (?:Euratom|CEEA)|Treaty establishing the European Atomic Energy Community|Vertrage?s? zur Gründung der Europäischen Atomgemeinschaft|[Tt]raité instituant la Communauté européenne de l['’]énergie atomique",
  eec: `EEC Treaty|EWGV|EWG-Vertrage?s?|[Tt]raité CEE|${sign("EEC|CEE")}|Treaty establishing the European Economic Community|Vertrage?s? zur Gründung der Europäischen Wirtschaftsgemeinschaft|[Tt]raité instituant la Communauté économique européenne`,
  ecsc: "ECSC Treaty|CS|EGKSV|EGKS-Vertrage?s?|[Tt]raité CECA|Treaty establishing the European Coal and Steel Community",
  ecTreaty:
    "EC Treaty|EGV|EG-Vertrage?s?|[Tt]raité CE|Treaty establishing the European Community|Vertrage?s? zur Gründung der Europäischen Gemeinschaft|[Tt]raité instituant la Communauté européenne",
  // The Court's signs for the numbers of 1999 to 2009.
  ecAfterAmsterdam: `TEC|TCE|${sign("EC|EG|CE")}`,
  euAfterAmsterdam: sign("EU|UE"),
  someCharter: "Chart(?:er|a|e)(?! (?:of|on|for|der|des|de|sociale)\\b)",
  someTreaty:
    "(?:Treaty|Vertrage?s|[Tt]raité)(?! (?:of|on|between|establishing|von|über|zur|zwischen|de|d['’]|sur|entre|instituant)\\b)",
};
export type TreatyName = keyof typeof NAMES;

/** A pattern with a named group for each way. */
export const TREATY = `(?:${Object.entries(NAMES)
  .map(([name, source]) => `(?<${name}>${source})`)
  .join("|")})${WORD_END}(?![/-]|(?<=\\b[A-Z]{2,3}) (?:law|marking|declaration|type))`;

const PREAMBLE = pattern(`\\n ?(?:Having regard to the|[Gg]estützt auf den|[Vv]u le) ${TREATY}`);
const CHARTER = pattern(NAMES.charter);
/** The Treaty of Amsterdam renumbered the EC Treaty in May of this year. */
const RENUMBERING = 1999;

export function treatyOf(match: RegExpExecArray): TreatyName {
  return (Object.keys(NAMES) as TreatyName[]).find((name) => match.groups![name] !== undefined)!;
}

/**
 * The start of the CELEX ids that each name has in this text. An act says in its preamble what "the Treaty" is,
 * and its year says which numbers the EC Treaty had.
 * @param firstYear - The year of the first act that the text cites, which in an act is its own.
 */
export function treatyVersions(
  text: string,
  firstYear: number | undefined,
): Partial<Record<TreatyName, string>> {
  const preamble = PREAMBLE.exec(text);
  const versions: Partial<Record<TreatyName, string>> = { ...VERSIONS };
  if (preamble && firstYear !== undefined && firstYear !== RENUMBERING) {
    versions.ecTreaty = firstYear > RENUMBERING ? VERSIONS.ecAfterAmsterdam : VERSIONS.ecBeforeAmsterdam;
  }
  if (preamble) versions.someTreaty = versions[treatyOf(preamble)];
  if (CHARTER.test(text)) versions.someCharter = VERSIONS.charter;
  return versions;
}
