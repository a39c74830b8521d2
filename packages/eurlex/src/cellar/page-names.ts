/** The start of the names of a document's files. CELEX ids of treaties hold a slash. */
export function stemOf(celex: string, language: string): string {
  return `${celex.replaceAll("/", "_")}.${language}`;
}

/** A name says how many parts there are, so a folder's listing tells whether a document is whole. */
export function pageName(stem: string, part: number, parts: number, extension: string): string {
  return parts === 1 ? `${stem}.${extension}` : `${stem}.part${part}of${parts}.${extension}`;
}

/** Takes apart a file's name, less its extension. */
export function parsePart(name: string): { stem: string; part: number; parts: number } {
  const [, stem = name, part = 1, parts = 1] = /^(.+)\.part(\d+)of(\d+)$/.exec(name) ?? [];
  return { stem, part: Number(part), parts: Number(parts) };
}
