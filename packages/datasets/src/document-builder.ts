import type { Document, Mention, Place, Span } from "@nomen/core";
import { setOrigin } from "@nomen/core/internal";
import { checkDocumentLength, checkDocumentRows } from "./limits.js";

type Entity = Pick<Mention, "start" | "end" | "type" | "link">;

/** Makes a document from tokens. Its text is the tokens joined by a blank. */
export class DocumentBuilder {
  readonly #tokens: string[] = [];
  readonly #words: Span[] = [];
  readonly #sentences: Span[] = [];
  readonly #entities: Entity[] = [];
  #sentenceStart = 0;

  constructor(
    readonly place: Place,
    readonly id?: string,
  ) {}

  get isEmpty(): boolean {
    return this.#words.length === 0;
  }

  addWord(token: string): void {
    const start = this.isEmpty ? 0 : this.#words.at(-1)!.end + 1;
    checkDocumentLength(start + token.length, this.place);
    checkDocumentRows(this.#tokens.length + 1, this.place);
    this.#tokens.push(token);
    this.#words.push({ start, end: start + token.length });
  }

  /** Closes a sentence of at least one word. `entities` count words from its first. */
  endSentence(entities: readonly Entity[]): void {
    const words = this.#words.slice(this.#sentenceStart);
    this.#sentenceStart = this.#words.length;
    this.#sentences.push({ start: words[0]!.start, end: words.at(-1)!.end });
    for (const { start, end, ...labels } of entities) {
      this.#entities.push({ start: words[start]!.start, end: words[end - 1]!.end, ...labels });
    }
  }

  build(): Document {
    const text = this.#tokens.join(" ");
    const document: Document = {
      ...(this.id !== undefined && { id: this.id }),
      text,
      entities: this.#entities.map(
        ({ start, end, ...labels }): Mention => ({ start, end, text: text.slice(start, end), ...labels }),
      ),
      words: this.#words,
      sentences: this.#sentences,
    };
    setOrigin(document, this.place);
    return document;
  }
}
