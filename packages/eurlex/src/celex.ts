import { InputError } from "@nomen/core";

/** The id of a document in EUR-Lex: sector, year, one or two letters for its kind, and a four-digit number. */
export function formatCelex(sector: number, year: number, kind: string, number: number): string {
  return `${sector}${year}${kind}${String(number).padStart(4, "0")}`;
}

/** Where a reader finds the document. */
export function celexUrl(celex: string, language = "en"): string {
  return `https://eur-lex.europa.eu/legal-content/${language.toUpperCase()}/TXT/?uri=CELEX:${encodeURIComponent(celex)}`;
}

export function checkLanguage(language: string): void {
  if (/^[a-z]{2}$/i.test(language)) return;
  throw new InputError(
    "BAD_OPTION",
    `language must be two letters, such as "de", not ${JSON.stringify(language)}`,
  );
}
