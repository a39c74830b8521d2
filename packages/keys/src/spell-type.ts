/** The run-together and shortened types of CrossNER, CoNLL, OntoNotes and the Twitter sets. */
const SPELLINGS = new Map(
  Object.entries({
    academicjournal: "academic journal",
    astronomicalobject: "astronomical object",
    chemicalcompound: "chemical compound",
    chemicalelement: "chemical element",
    fac: "facility",
    geo: "geographical",
    gpe: "geopolitical entity",
    literarygenre: "literary genre",
    loc: "location",
    misc: "miscellaneous",
    musicalartist: "musical artist",
    musicalinstrument: "musical instrument",
    musicartist: "music artist",
    musicgenre: "music genre",
    norp: "nationality or religious or political group",
    org: "organisation",
    per: "person",
    pers: "person",
    politicalparty: "political party",
    programlang: "programming language",
    sportsteam: "sports team",
    tvshow: "television show",
  }),
);

/** A type's name in lower-case words, or the caller's own name for it. */
export function spellType(type: string, typeNames: Readonly<Record<string, string>> = {}): string {
  if (Object.hasOwn(typeNames, type)) return typeNames[type]!;
  const words = type
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  if (!words) return type;
  // Inside a longer name "per" is the preposition, as in PRICE_PER_UNIT.
  const spell = (word: string, index: number): string =>
    word === "per" && index > 0 ? word : (SPELLINGS.get(word) ?? word);
  return words.map(spell).join(" ");
}
