const graphemes = new Intl.Segmenter("en");
/** Python's tokenizers look a longer grapheme up by its characters. */
const LONGEST_GRAPHEME_BYTES = 5;

/**
 * SentencePiece's normalisation, from a model's own table. The library takes every table for one early version of
 * `nmt_nfkc`, but later ones differ from that, as in keeping the zero-width joiner.
 *
 * The table is a length, a double-array trie of that many bytes, and the replacements, each ended by a zero.
 */
export function createCharacterMap(table: Buffer): (text: string) => string {
  const replacementsStart = 4 + table.readUInt32LE();
  if (replacementsStart > table.length) throw new Error("its table of characters is cut short");
  const unitAt = (node: number): number =>
    4 + 4 * node < replacementsStart ? table.readInt32LE(4 + 4 * node) : 0;
  // A unit has a label in its low byte and its sign, a flag for a leaf in bit 8, and an offset in the rest.
  const offsetOf = (unit: number): number => (unit >>> 10) << (unit & 0x200 ? 8 : 0);

  /** That of the shortest prefix that has one. */
  const replacementOf = (text: string): string | undefined => {
    let node = offsetOf(unitAt(0));
    for (const byte of Buffer.from(text)) {
      const unit = unitAt(node ^ byte);
      if (byte === 0 || (unit & 0x800000ff) !== byte) return undefined;
      node ^= byte ^ offsetOf(unit);
      if (!(unit & 0x100)) continue;
      const start = replacementsStart + (unitAt(node) & 0x7fffffff);
      return table.toString("utf8", start, table.indexOf(0, start));
    }
    return undefined;
  };
  const byCharacter = (text: string): string =>
    Array.from(text, (each) => replacementOf(each) ?? each).join("");
  const byGrapheme = ({ segment }: Intl.SegmentData): string =>
    (Buffer.byteLength(segment) <= LONGEST_GRAPHEME_BYTES ? replacementOf(segment) : undefined) ??
    byCharacter(segment);

  return (text) =>
    /^[ -~]*$/.test(text) ? byCharacter(text) : Array.from(graphemes.segment(text), byGrapheme).join("");
}
