import type { Place } from "@nomen/core";
import { MOST_REMEMBERED } from "./check.js";

export interface Sighting {
  place: Place;
  set: number;
  /** A hash of its labels. */
  labels: number;
}

const FIELDS = 6;
const FIRST_SLOTS = 1024;

/**
 * Where each hash was first seen. It is a table of plain numbers, because the garbage collector's visits to a
 * million objects would make a large file slower by the line than a small one.
 */
export class Sightings {
  size = 0;
  #table = new Float64Array(FIRST_SLOTS * FIELDS);
  readonly #files: string[] = [];

  /** Returns the first sighting of `key`, a whole number above 0, or else remembers this one if there is room. */
  meet(key: number, { place, set, labels }: Sighting): Sighting | undefined {
    const at = this.#find(key);
    if (this.#table[at] === key) {
      const [, file, line, record, set, labels] = this.#table.subarray(at, at + FIELDS);
      const place = { file: this.#files[file!]!, line: line || undefined, record: record || undefined };
      return { place, set: set!, labels: labels! };
    }
    if (this.size === MOST_REMEMBERED) return undefined;
    if (this.#files.at(-1) !== place.file) this.#files.push(place.file);
    this.#table.set([key, this.#files.length - 1, place.line ?? 0, place.record ?? 0, set, labels], at);
    if (++this.size * 2 * FIELDS > this.#table.length) this.#grow();
    return undefined;
  }

  /** The slot that has `key`, or the free one where it belongs. */
  #find(key: number): number {
    const table = this.#table;
    let at = (key % (table.length / FIELDS)) * FIELDS;
    while (table[at] !== 0 && table[at] !== key) at = (at + FIELDS) % table.length;
    return at;
  }

  #grow(): void {
    const old = this.#table;
    this.#table = new Float64Array(2 * old.length);
    for (let at = 0; at < old.length; at += FIELDS) {
      if (old[at] !== 0) this.#table.set(old.subarray(at, at + FIELDS), this.#find(old[at]!));
    }
  }
}
