// In JavaScript, because scripts/eurlex-citations.js times these too.

/** A maker of texts of any length: `head`, then `unit` for 0, 1, 2 and so on. */
function repeating(unit, head = "") {
  return (length) => {
    let text = head;
    for (let count = 0; text.length < length; count++) text += typeof unit === "string" ? unit : unit(count);
    return text;
  };
}

/** Texts on which a pattern without bounds would take quadratic time or worse. */
export const AWKWARD_TEXTS = {
  blanks: repeating(" ", "Regulation"),
  emptyLines: repeating("\n", "Article 1"),
  digits: repeating("1", "Directive "),
  slashes: repeating("12/"),
  oneWord: repeating("richtlinie"),
  nouns: repeating("that Regulation "),
  listOfActs: repeating("2014/30/EU, ", "Directives "),
  listOfCases: repeating("C-1/12, ", "order of 1 May 2013, "),
  casesInOneSentence: repeating("order of 1 May C-1/12 ("),
  listOfArticles: repeating("Article 1(1), "),
  brackets: repeating("(1)", "Article 1"),
  titles: repeating("Directive 95/46/EC of 24 October 1995 on (‘ "),
  spacedTitles: repeating(`Directive 95/46/EC (${" ".repeat(11)}‘${" ".repeat(11)}a${" ".repeat(60)}`),
  definitions: repeating(
    (count) => `Directive 95/46/EC (‘the A${count} Directive’), the A${count} Directive. `,
  ),
  redefinitions: repeating("Directive 95/46/EC (‘the A A A A A A Directive’) A A A A A A A A "),
  yearlessCases: repeating("C-1, 2, 3/12, ", "Cases "),
  softHyphens: repeating("Richt\u00adlinie 95/46/EG "),
  parties: repeating("Aa Bb and Cc v "),
  slashedWords: repeating("Aa/"),
  capitals: repeating("A A A A A A A A A A A A a v B "),
};
