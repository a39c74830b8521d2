/** Turns `B_LOC`, `LOC-B` or a bare `LOC` into a tag with a prefix. Undefined for what can name no type. */
export function respellTag(text: string): string | undefined {
  if (/^[BIESLUM]_./.test(text)) return `${text[0]}-${text.slice(2)}`;
  if (/.[-_][BIESLUM]$/.test(text)) return `${text.at(-1)}-${text.slice(0, -2)}`;
  // A run of one bare type is one entity, as in the IO scheme.
  return /^\p{L}[\p{L}\p{N}_]/u.test(text) ? `I-${text}` : undefined;
}
