/** Better places to cut come first. */
const BREAKS = ["\n", ". ", " "];

/** Pieces of at most `longest` characters, without blanks at either end, which a service might trim. */
export function* splitText(text: string, longest: number): Generator<{ offset: number; text: string }> {
  for (let start = 0; start < text.length; ) {
    let piece = text.slice(start, start + longest);
    if (start + longest < text.length) {
      const cut = BREAKS.map((mark) => piece.lastIndexOf(mark)).find((index) => index >= longest / 2);
      if (cut !== undefined) piece = piece.slice(0, cut + 1);
    }
    const blanks = piece.search(/\S/);
    if (blanks >= 0) yield { offset: start + blanks, text: piece.trim() };
    start += piece.length;
  }
}
