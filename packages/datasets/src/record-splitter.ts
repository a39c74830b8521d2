import { InputError, type Place } from "@nomen/core";
import { JsonScanner } from "./json-scanner.js";
import { type Line, notUtf8 } from "./read-lines.js";

export interface JsonText {
  json: string;
  place: Place;
  /** Why it is not worth parsing. */
  fault: InputError | undefined;
}

interface OpenRecord {
  scanner: JsonScanner;
  parts: string[];
  fault?: InputError;
}

/** A null stands for a text that was skipped, in some tools' lists. */
const BETWEEN_RECORDS = /[\s,]*(?:null(?=\s*[,\]]))?/y;
const LIST_START = /\[\s*([{[\]]|$)/y;
/** Anything else after a record is part of it, and spoils it. */
const NEXT_RECORD = /[\s,]*([{[]|$)/y;
const RECORD_START = /^(\{ ?"|\[")/;

/** Cuts JSON lines, indented objects or a JSON list into records, so that a bad one spoils no other. */
export class RecordSplitter {
  #open: OpenRecord | undefined;
  #list: Place | undefined;
  #listed = 0;
  /** A record has stood alone on its line, so each line is taken for one. */
  #isLines = false;

  constructor(readonly file: string) {}

  *push({ text, number: line, isGarbled }: Line): Generator<JsonText> {
    const { file } = this;
    if (this.#open && !this.#list && RECORD_START.test(text)) yield this.#take();
    for (let index = 0; index < text.length || this.#open; ) {
      if (!this.#open) {
        index = this.#skipToRecord(text, index, line);
        if (index === text.length) return;
        const place = this.#list ? { file, line, record: ++this.#listed } : { file, line };
        this.#open = { scanner: new JsonScanner(place), parts: [] };
      }
      const { scanner, parts } = this.#open;
      const isBracketed = parts.length > 0 || "{[".includes(text[index]!);
      let end = isBracketed ? scanner.scan(text, index) : text.length;
      NEXT_RECORD.lastIndex = end;
      if (!this.#list && !NEXT_RECORD.test(text)) end = text.length;
      parts.push(text.slice(index, end));
      if (isGarbled && parts.at(-1)!.includes("\uFFFD"))
        this.#open.fault = notUtf8({ ...scanner.place, line });

      const isLost = !isBracketed || scanner.isTorn || scanner.excess !== undefined;
      if (!isLost && scanner.depth > 0 && !this.#isLines) return;
      if (scanner.excess && (this.#list || parts.length > 1)) throw scanner.excess;
      if (!this.#list && !isLost && parts.length === 1) this.#isLines = true;
      yield this.#take();
      if (isLost && this.#list) {
        throw new InputError("BAD_JSON", "the list cannot be read beyond this line; mend it", { file, line });
      }
      index = end;
    }
  }

  *end(): Generator<JsonText> {
    if (this.#open) yield this.#take();
    if (!this.#list) return;
    throw new InputError(
      "BAD_JSON",
      "the list that opens here has no end; the file may be cut off",
      this.#list,
    );
  }

  #skipToRecord(text: string, from: number, line: number): number {
    for (let index = from; ; ) {
      BETWEEN_RECORDS.lastIndex = index;
      const skipped = BETWEEN_RECORDS.exec(text)![0].length;
      LIST_START.lastIndex = index;
      if (skipped > 0) {
        index += skipped;
      } else if (this.#list && text[index] === "]") {
        this.#list = undefined;
        index++;
      } else if (!this.#list && !this.#isLines && LIST_START.test(text)) {
        this.#list = { file: this.file, line };
        index++;
      } else {
        return index;
      }
    }
  }

  #take(): JsonText {
    const { scanner, parts, fault } = this.#open!;
    this.#open = undefined;
    return { json: parts.join("\n"), place: scanner.place, fault: fault ?? scanner.excess };
  }
}
