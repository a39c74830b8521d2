import type { InputError, Place } from "@nomen/core";
import { LIMITS, limitError } from "./limits.js";

const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/** Finds where one JSON list or object ends, and measures it, before `JSON.parse` spends memory on it. */
export class JsonScanner {
  /** The brackets that are open. */
  depth = 0;
  /** A line ended inside a string, which JSON does not allow. */
  isTorn = false;
  /** The limit that the value has passed. */
  excess: InputError | undefined;
  #values = 0;
  #length = 0;

  constructor(readonly place: Place) {}

  /** Returns the index after the value, or the line's length if it does not end on this line. */
  scan(line: string, from: number): number {
    let index = from;
    while (index < line.length && !this.excess) {
      const code = line.charCodeAt(index++);
      if (code === QUOTE) {
        index = this.#skipString(line, index);
      } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
        if (++this.depth > LIMITS.nesting.most) this.excess = limitError(LIMITS.nesting, this.place);
      } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) {
        if (--this.depth === 0) return index;
      } else if (code === COMMA && ++this.#values > LIMITS.recordValues.most) {
        this.excess = limitError(LIMITS.recordValues, this.place);
      }
    }
    this.#length += line.length - from + 1;
    if (this.#length > LIMITS.recordLength.most) this.excess = limitError(LIMITS.recordLength, this.place);
    return line.length;
  }

  #skipString(line: string, from: number): number {
    for (let end = line.indexOf('"', from); end !== -1; end = line.indexOf('"', end + 1)) {
      let backslashes = 0;
      while (line.charCodeAt(end - backslashes - 1) === BACKSLASH) backslashes++;
      if (backslashes % 2 === 0) return end + 1;
    }
    this.isTorn = true;
    return line.length;
  }
}
