/** The id of a document in EUR-Lex: sector, year, one or two letters for its kind, and a four-digit number. */
export function formatCelex(sector: number, year: number, kind: string, number: number): string {
  return `${sector}${year}${kind}${String(number).padStart(4, "0")}`;
}

/** Where a reader finds the document. */
export function celexUrl(celex: string, language: string): string {
  return `https://eur-lex.europa.eu/legal-content/${language.toUpperCase()}/TXT/?uri=CELEX:${encodeURIComponent(celex)}`;
}
