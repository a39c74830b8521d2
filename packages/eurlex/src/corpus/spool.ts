import { appendFileSync, closeSync, openSync, readSync, rmSync } from "node:fs";

/** Keeps values in a working file, so that a corpus may be larger than memory. */
export class Spool {
  readonly #file: string;
  readonly #descriptor: number;
  #size = 0;

  constructor(file: string) {
    this.#file = file;
    this.#descriptor = openSync(file, "ax+");
  }

  /** Stores a JSON value, and returns a function that reads it back. */
  put<T>(value: T): () => T {
    const bytes = Buffer.from(JSON.stringify(value));
    appendFileSync(this.#descriptor, bytes);
    this.#size += bytes.length;
    return this.#reader(this.#size - bytes.length, bytes.length);
  }

  /** Apart from `put`, so that the function it returns cannot keep the value alive. */
  #reader<T>(position: number, length: number): () => T {
    return () => {
      const bytes = Buffer.allocUnsafe(length);
      readSync(this.#descriptor, bytes, 0, length, position);
      return JSON.parse(bytes.toString());
    };
  }

  remove(): void {
    closeSync(this.#descriptor);
    rmSync(this.#file);
  }
}
