import { hash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { type Document, describeDocument, isModelLabelled, type Mention, originOf } from "@nomen/core";
import type { Settings } from "../options.js";
import { matchType } from "../suggestions/merge.js";
import { type CutSentence, cutSentences } from "./cut-sentences.js";
import type { Project } from "./project.js";

/** Far more than a person can choose among. */
const MOST_SENTENCES = 1_000_000;
const BATCH_SENTENCES = 10_000;
const HASH_DIGITS = 13;

const hashOf = (text: string): number => Number.parseInt(hash("sha1", text).slice(0, HASH_DIGITS), 16);

/** Copies of a sentence share a key, however they are spaced or cased, so that none is both held out and learnt. */
function keyOf(text: string): number | undefined {
  return /\p{L}/u.test(text) ? hashOf(text.normalize("NFKC").toLowerCase().replace(/\s+/g, "")) : undefined;
}

/** A list's match has no confidence, but `predict` leaves other traces on it. */
function isPredicted({ confidence, link, group, foundBy }: Mention): boolean {
  return (confidence ?? link?.confidence ?? group ?? foundBy) !== undefined;
}

/** An entity with no type is no answer either. */
function needsReview(document: Document): boolean {
  return (
    isModelLabelled(document) ||
    document.entities!.some((entity) => isPredicted(entity) || entity.type === "")
  );
}

/** Adds the documents that the project lacks, with their labels as answers or as suggestions. */
export async function addDocuments(
  project: Project,
  { documents, review, signal, onWarning }: Pick<Settings, "documents" | "review" | "signal" | "onWarning">,
): Promise<void> {
  const writer = new Writer(project, onWarning);
  // Labels come last, and so find their sentences in the context of any raw text.
  const labelledFiles = new Map<string | undefined, Document[]>();
  let index = 0;
  let isFull = false;
  for await (const document of documents) {
    signal?.throwIfAborted();
    if (document.entities) {
      const file = originOf(document)?.file;
      (labelledFiles.get(file) ?? labelledFiles.set(file, []).get(file)!).push(document);
    } else if (writer.size < MOST_SENTENCES) {
      writer.add(document, index);
      if (writer.waiting >= BATCH_SENTENCES) await writer.flush();
    } else if (!isFull) {
      isFull = true;
      const limit = MOST_SENTENCES.toLocaleString("en");
      onWarning(
        `${describeDocument(document, index)}: the project has ${limit} sentences, so no more raw text is added`,
      );
    }
    index++;
  }
  await writer.flush();
  for (const [file = "the documents", labelled] of labelledFiles) {
    // Tools export the texts that nobody has labelled yet with empty lists.
    if (labelled.every(({ entities, labelledTypes }) => entities!.length === 0 && !labelledTypes)) {
      onWarning(`${file}: no entity is marked anywhere in it, so it is taken as raw text`);
      for (const [index, document] of labelled.entries())
        writer.add({ ...document, entities: undefined }, index);
      await writer.flush();
      continue;
    }
    // A model's document with no entity has no confidence to tell it by, so a file is judged as a whole.
    writer.addLabelled(file, labelled, review || labelled.some(needsReview));
  }
  project.reload();
}

interface Placed extends CutSentence {
  id: number;
  key: number | undefined;
}

/** Gathers rows, and writes them many to a statement. */
class Writer {
  readonly #project: Project;
  readonly #warn: (message: string) => void;
  readonly #digests: Set<number>;
  /** The sentence that is offered for each key. */
  readonly #offered: Map<number, number>;
  readonly #last: { document: number; sentence: number };
  #documents: unknown[][] = [];
  #sentences: unknown[][] = [];

  constructor(project: Project, warn: (message: string) => void) {
    const { file } = project;
    const last = (table: string): number =>
      file.rows<number>(`SELECT max(number) AS row FROM ${table}`)[0] ?? 0;
    this.#project = project;
    this.#warn = warn;
    this.#digests = new Set(file.rows("SELECT digest AS row FROM documents"));
    this.#offered = new Map(
      file.rows("SELECT json_array(key, number) AS row FROM sentences WHERE key IS NOT NULL"),
    );
    this.#last = { document: last("documents"), sentence: last("sentences") };
  }

  get size(): number {
    return this.#last.sentence;
  }

  get waiting(): number {
    return this.#sentences.length;
  }

  /** Returns no sentences for a document that was added before. */
  add(document: Document, index: number): Placed[] {
    const spans = document.entities?.map(({ start, end, type }) => [start, end, type]);
    const digest = hashOf(spans ? JSON.stringify([document.text, spans]) : document.text);
    if (this.#digests.has(digest)) return [];
    this.#digests.add(digest);
    // What the project gives back is labelled by a person.
    const { labelledBy, ...meta } = document.meta ?? {};
    const number = ++this.#last.document;
    const id = document.id?.toWellFormed().replaceAll("\0", "\uFFFD");
    this.#documents.push([number, digest, id, Object.keys(meta).length > 0 ? meta : null]);

    const warn = (message: string): void => this.#warn(`${describeDocument(document, index)}: ${message}`);
    return cutSentences(document, warn).map((sentence) => {
      const { text, words, entities } = sentence;
      const id = ++this.#last.sentence;
      const key = keyOf(text) ?? (entities?.length ? hashOf(text) : undefined);
      const isOffered = key !== undefined && !this.#offered.has(key);
      if (isOffered) this.#offered.set(key, id);
      const isHeldOut = key !== undefined && key < this.#project.heldOutShare * 16 ** HASH_DIGITS;
      this.#sentences.push([id, number, text, words, isOffered ? key : null, Number(isHeldOut)]);
      return { text, words, entities, id, key };
    });
  }

  async flush(): Promise<void> {
    this.#project.file.transaction(() => this.#write());
    await setImmediate();
  }

  /** In one transaction, since a document that is stored is never read again. */
  addLabelled(name: string, documents: readonly Document[], areSuggestions: boolean): void {
    const project = this.#project;
    const added = documents.map((document, index) => this.add(document, index));
    if (added.every((sentences) => sentences.length === 0)) return;
    const named = documents.flatMap(({ entities, labelledTypes = [] }) => [
      ...labelledTypes,
      ...entities!.flatMap(({ type }) => type || []),
    ]);
    // A type that differs only in case is the project's own.
    const spell = (type: string): string => matchType(type, project.types) ?? type;
    const fileTypes = [...new Set([...new Set(named)].map(spell))];
    const answered = new Set(project.answers.keys());
    let repeated = 0;

    project.file.transaction(() => {
      this.#write();
      if (!areSuggestions || project.types.length === 0) project.setTypes([...project.types, ...fileTypes]);
      for (const [index, sentences] of added.entries()) {
        const types = documents[index]!.labelledTypes?.map(spell) ?? fileTypes;
        for (const sentence of sentences) {
          if (sentence.key === undefined) continue;
          if (answered.has(this.#offered.get(sentence.key)!)) {
            repeated++;
            continue;
          }
          const id = this.#offer(sentence);
          const entities = sentence.entities!.map((entity) => ({ ...entity, type: spell(entity.type) }));
          if (areSuggestions) {
            const sql = "UPDATE sentences SET suggestions = ? WHERE number = ? AND NOT held_out";
            project.file.run(sql, JSON.stringify(entities), id);
          } else {
            project.writeAnswer(id, { entities, types: [...types], isChecked: false });
            answered.add(id);
          }
        }
      }
    });
    project.reload();
    if (!areSuggestions && repeated > 0)
      this.#warn(`${name}: ${repeated} of its sentences had an answer already, which is kept`);
  }

  /** The sentence to which these offsets apply, which is from now on the one that is offered. */
  #offer({ id, key, text, words }: Placed): number {
    const current = this.#offered.get(key!)!;
    if (current === id || (!words && this.#project.sentence(current)!.text === text)) return current;
    this.#project.file.run("UPDATE sentences SET key = NULL WHERE number = ?", current);
    this.#project.file.run("UPDATE sentences SET key = ? WHERE number = ?", key!, id);
    this.#offered.set(key!, id);
    return id;
  }

  #write(): void {
    const insert = (table: string, columns: string[], rows: unknown[][]): void => {
      const values = columns.map((_, place) => `value ->> ${place}`);
      const sql = `INSERT INTO ${table} (${columns}) SELECT ${values} FROM json_each(?)`;
      this.#project.file.run(sql, JSON.stringify(rows));
    };
    insert("documents", ["number", "digest", "id", "meta"], this.#documents);
    insert("sentences", ["number", "document", "text", "words", "key", "held_out"], this.#sentences);
    [this.#documents, this.#sentences] = [[], []];
  }
}
