import { InputError } from "@nomen/core";
import { quote } from "@nomen/datasets/internal";

/** Sector, year and kind, then a number or a name: `32016R0679R(02)`, `02016R0679-20160504`, `12012E/TXT`. */
const CELEX = /^[\dCE]\d{4}[A-Z][\dA-Z()/_-]{0,60}$/;

/** Only such an id goes into a URL or a file's name. */
export function isCelex(id: string): boolean {
  return CELEX.test(id);
}

export function parseCelex(text: string): string {
  const id = text
    .trim()
    .toUpperCase()
    .replace(/^CELEX:/, "");
  if (isCelex(id)) return id;
  throw new InputError("BAD_CELEX", `${quote(text)} is not a CELEX id, such as 32016R0679`);
}
