import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { type Document, InputError, type Span } from "@nomen/core";
import { openProjectFile, type ProjectFile, sentenceToDocument } from "@nomen/datasets/internal";
import type { Counts, Mark } from "../views.js";

export interface Sentence {
  id: number;
  text: string;
  /** Its document's own tokens, if that had any. */
  words: Span[] | null;
  isHeldOut: boolean;
  /** From a file. A held-out sentence has none. */
  suggestions: Mark[] | null;
}

export interface Answer {
  /** Null for a skip. */
  entities: Mark[] | null;
  /** Those that the person could choose from. */
  types: string[];
  /** The person was shown how it differs from the other answers, and kept it. */
  isChecked: boolean;
}

export interface Answered extends Sentence, Answer {
  /** Rises with each answer to any sentence. */
  revision: number;
}

export interface Labelled extends Answered {
  entities: Mark[];
}

/** What the model of one round found in the held-out sentences, by their ids. */
export interface Round {
  labels: number;
  predictions: Record<number, Mark[]>;
}

const HELD_OUT_SHARE = 0.2;
const MOST_TYPES = 200;
const CONTEXT_SENTENCES = 2;

const flag = (column: string): string => `json(iif(${column}, 'true', 'false'))`;
const SENTENCE = `'id', sentences.number, 'text', text, 'words', json(words), 'isHeldOut', ${flag("held_out")},
  'suggestions', json(suggestions)`;
const ANSWERS = `
  SELECT json_object(
    ${SENTENCE}, 'revision', answer, 'entities', json(entities), 'types', json(types), 'isChecked', ${flag("checked")}
  ) AS row
  FROM (SELECT sentence AS id, min(number) AS first FROM answers GROUP BY sentence)
  JOIN sentences ON sentences.number = id JOIN answers ON answers.number = answer ORDER BY first`;

/** A project's file, with its answers kept in memory too. The caller sees to it that no other process writes. */
export class Project {
  readonly file: ProjectFile;
  readonly id: string;
  readonly heldOutShare: number;
  types: readonly string[];
  /** The latest of each sentence, in the order in which the sentences were first answered. */
  readonly answers = new Map<number, Answered>();
  readonly rounds: Round[];
  /** Changes whenever the answers, types or rounds do. */
  version = 0;
  #size = 0;

  static async open(path: string, heldOutShare: number | undefined): Promise<Project> {
    const settings = { id: randomUUID(), heldOutShare: heldOutShare ?? HELD_OUT_SHARE, types: [] };
    const file = await openProjectFile(path, settings);
    try {
      const project = new Project(file);
      if (heldOutShare === undefined || heldOutShare === project.heldOutShare) return project;
      const message = `holds out ${project.heldOutShare} of its sentences, which was settled when it was made`;
      throw new InputError("BAD_SETTING", message, { file: path });
    } catch (error) {
      file.close();
      throw error;
    }
  }

  private constructor(file: ProjectFile) {
    this.file = file;
    this.id = file.setting("id");
    this.heldOutShare = file.setting("heldOutShare");
    this.types = file.setting("types");
    this.rounds = file.rows(
      "SELECT json_object('labels', labels, 'predictions', json(predictions)) AS row FROM rounds ORDER BY labels",
    );
    this.reload();
  }

  /** After sentences were added. */
  reload(): void {
    this.answers.clear();
    for (const answered of this.file.rows<Answered>(ANSWERS)) this.answers.set(answered.id, answered);
    this.#size = this.file.rows<number>("SELECT count(key) AS row FROM sentences")[0]!;
    this.version++;
  }

  get counts(): Counts {
    const [training, heldOut] = [this.labelled("training").length, this.labelled("held-out").length];
    const labelled = training + heldOut;
    return { sentences: this.#size, labelled, heldOut, skipped: this.answers.size - labelled };
  }

  labelled(part: "training" | "held-out"): Labelled[] {
    return [...this.answers.values()].filter(
      (each): each is Labelled => each.entities !== null && each.isHeldOut === (part === "held-out"),
    );
  }

  toDocument(sentence: Sentence | Labelled): Document {
    return sentenceToDocument(sentence, this.types);
  }

  setTypes(given: readonly string[]): void {
    const types = [...new Set(given)];
    if (types.length > MOST_TYPES)
      throw new InputError("TOO_MANY_TYPES", `a project takes ${MOST_TYPES} types, and not ${types.length}`);
    this.file.run("UPDATE settings SET value = ? WHERE name = 'types'", JSON.stringify(types));
    this.types = types;
    this.version++;
  }

  sentence(id: number): Sentence | undefined {
    const sql = `SELECT json_object(${SENTENCE}) AS row FROM sentences WHERE number = ? AND key IS NOT NULL`;
    return this.file.rows<Sentence>(sql, id)[0];
  }

  context(id: number): { source: string | null; before: string; after: string } {
    const near = this.file.rows<[number, string, string | null]>(
      `SELECT json_array(sentences.number, text, id) AS row FROM sentences JOIN documents ON documents.number = document
       WHERE sentences.number BETWEEN ?1 - ?2 AND ?1 + ?2 AND document = (SELECT document FROM sentences WHERE number = ?1)
       ORDER BY sentences.number`,
      id,
      CONTEXT_SENTENCES,
    );
    const side = (sign: number): string =>
      near.flatMap(([number, text]) => (Math.sign(number - id) === sign ? text : [])).join(" ");
    return { source: near[0]![2], before: side(-1), after: side(1) };
  }

  /** The unanswered sentences of a kind. A key is a hash, so their order is random. */
  open(kind: "held-out" | "suggested" | "raw"): number[] {
    const condition = {
      "held-out": "held_out",
      suggested: "NOT held_out AND suggestions IS NOT NULL",
      raw: "NOT held_out AND suggestions IS NULL",
    }[kind];
    return this.file.rows(
      `SELECT number AS row FROM sentences WHERE key IS NOT NULL AND answer IS NULL AND ${condition} ORDER BY key`,
    );
  }

  /** In any letter case, the answered first. It finds no open held-out sentence, since those must come by chance. */
  search(query: string, limit: number): Sentence[] {
    // SQLite folds the case of ASCII alone, so each letter's forms are spelt out.
    const forms = [...query.toWellFormed()].map((letter) => {
      const cases = [letter, letter.toLowerCase(), letter.toUpperCase()].filter(
        (form) => [...form].length === 1,
      );
      if (/[\s\0]/.test(letter)) return "[ \t\n\u00a0]";
      return "]^".includes(letter) ? letter : `[${[...new Set(cases)].join("")}]`;
    });
    const find = (condition: string): Sentence[] =>
      this.file.rows(
        `SELECT json_object(${SENTENCE}) AS row FROM sentences WHERE ${condition} AND text GLOB ? ORDER BY answer DESC LIMIT ?`,
        `*${forms.join("")}*`,
        limit,
      );
    const open = query === "" ? [] : find("answer IS NULL AND key IS NOT NULL AND NOT held_out");
    return [...find("answer IS NOT NULL"), ...open].slice(0, limit);
  }

  /**
   * Stores an answer in place of the one with that revision, and returns true once it is on the disk. Returns false
   * if another has come between. Sending the same answer twice does no harm.
   */
  answer(sentence: Sentence, answer: Answer, replaces: number): boolean {
    const latest = this.answers.get(sentence.id);
    if (latest && isDeepStrictEqual(latest, { ...latest, ...answer })) return true;
    if ((latest?.revision ?? 0) !== replaces) return false;
    const revision = this.file.transaction(() => this.writeAnswer(sentence.id, answer));
    this.answers.set(sentence.id, { ...sentence, ...answer, revision });
    this.version++;
    return true;
  }

  /** Within a transaction. Returns its revision. */
  writeAnswer(id: number, { entities, types, isChecked }: Answer): number {
    const revision = this.file.run(
      "INSERT INTO answers (sentence, entities, types, checked) VALUES (?, ?, ?, ?)",
      id,
      entities && JSON.stringify(entities),
      JSON.stringify(types),
      Number(isChecked),
    );
    this.file.run("UPDATE sentences SET answer = ? WHERE number = ?", revision, id);
    return revision;
  }

  addRound(round: Round): void {
    this.file.run("REPLACE INTO rounds VALUES (?, ?)", round.labels, JSON.stringify(round.predictions));
    const others = this.rounds.splice(0).filter(({ labels }) => labels !== round.labels);
    this.rounds.push(...[...others, round].sort((a, b) => a.labels - b.labels));
    this.version++;
  }
}
