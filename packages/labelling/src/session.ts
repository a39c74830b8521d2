import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Refusal } from "@nomen/server/internal";
import { byPlace, keepNesting, segmentDocument } from "@nomen/tokenization";
import { createCurve } from "./learning/curve.js";
import { findDoubts } from "./learning/doubts.js";
import { Learner } from "./learning/learner.js";
import { Queue } from "./learning/queue.js";
import type { Settings } from "./options.js";
import { toMark } from "./project/cut-sentences.js";
import type { Answer, Project, Sentence } from "./project/project.js";
import type { Lists } from "./suggestions/lists.js";
import { matchType } from "./suggestions/merge.js";
import { Suggester } from "./suggestions/suggester.js";
import type { CurvePoint, Doubt, Mark, SearchHit, SentenceView, StateView } from "./views.js";

/** How many sentences are marked before they are due. */
const LOOK_AHEAD = 4;
/** A sentence waits this long for its suggestions, rather than be drawn twice. */
const PATIENCE_MS = 40;
const SHOWN = { doubts: 30, hits: 30 };

/** All that the page can ask for or do. */
export class Session {
  readonly project: Project;
  readonly lists: Lists;
  readonly learner: Learner;
  readonly #name: string;
  readonly #queue: Queue;
  readonly #suggester: Suggester;
  readonly #curve: () => CurvePoint[];
  #doubts = { version: -1, all: [] as Doubt[] };

  constructor(project: Project, lists: Lists, settings: Settings) {
    this.project = project;
    this.lists = lists;
    this.#name = basename(settings.project);
    this.#queue = new Queue(project);
    this.learner = new Learner(project, this.#queue, settings);
    this.#suggester = new Suggester(project, lists, this.learner);
    this.#curve = createCurve(project);
  }

  state(): StateView {
    const { id, types, counts } = this.project;
    const used = this.#countTypes();
    // A model may have arrived since the last sentence was asked for.
    this.#lookAhead();
    return {
      project: id,
      name: this.#name,
      types: types.map((name) => ({ name, count: used.get(name) ?? 0 })),
      counts,
      learner: this.learner.view,
      curve: this.#curve(),
      doubts: this.#findDoubts().slice(0, SHOWN.doubts),
      canLink: this.lists.canLink,
    };
  }

  async next(tab: string): Promise<SentenceView | null> {
    const sentence = this.#queue.next(tab);
    const view = sentence && this.view(sentence.id);
    this.#lookAhead();
    return view ?? null;
  }

  async view(id: number): Promise<SentenceView> {
    const sentence = this.#find(id);
    if (!this.project.answers.get(id)?.entities)
      await Promise.race([this.#suggester.prepare(sentence), setTimeout(PATIENCE_MS)]);
    const answer = this.project.answers.get(id);
    const history = [...this.project.answers.keys()];
    const place = answer ? history.indexOf(id) : history.length;
    return {
      id,
      text: sentence.text,
      words: segmentDocument(this.project.toDocument(sentence)).flatMap(({ offsets }) => offsets),
      ...this.project.context(id),
      isHeldOut: sentence.isHeldOut,
      revision: answer?.revision ?? 0,
      status: statusOf(answer),
      ...(answer?.entities
        ? { marks: answer.entities, isPending: false }
        : this.#suggester.suggest(sentence)),
      doubts: answer ? this.#findDoubts().filter((doubt) => doubt.sentence === id) : [],
      previous: history[place - 1],
      following: history[place + 1],
    };
  }

  /** Returns once the answer is on the disk. */
  answer(id: number, given: Answer, replaces: number): void {
    const sentence = this.#find(id);
    const types = this.project.types.filter((type) => given.types.includes(type));
    const entities = given.entities?.map(toMark).sort(byPlace) ?? null;
    if (entities) checkMarks(entities, sentence, types);
    const latest = this.project.answers.get(id);
    const isChecked =
      given.isChecked || (latest?.isChecked === true && isDeepStrictEqual(latest.entities, entities));
    if (!this.project.answer(sentence, { entities, types, isChecked }, replaces))
      throw new Refusal(409, "CONFLICT", "another tab has answered this sentence meanwhile");
    // Starting a process takes longer than an answer should.
    setImmediate(() => this.learner.trainIfDue());
  }

  search(query: string): SearchHit[] {
    return this.project.search(query.trim(), SHOWN.hits).map(({ id, text }) => {
      const answer = this.project.answers.get(id);
      return { id, text, status: statusOf(answer), marks: answer?.entities ?? [] };
    });
  }

  /** The link that is suggested for a mark that the person made. */
  async link(id: number, mark: Mark): Promise<Mark["link"]> {
    const sentence = this.#find(id);
    checkMarks([mark], sentence, this.project.types);
    if (sentence.isHeldOut) return undefined;
    return toMark((await this.lists.link(this.project.toDocument(sentence), [mark]))[0]!).link;
  }

  /** Returns its name as the project spells it. */
  addType(name: string): string {
    const known = matchType(name, this.project.types);
    if (known) return known;
    this.project.setTypes([...this.project.types, name]);
    this.learner.loadNames();
    return name;
  }

  removeType(name: string): void {
    if (this.#countTypes().has(name)) throw new Refusal(409, "CONFLICT", "some labels have this type");
    this.project.setTypes(this.project.types.filter((type) => type !== name));
    this.learner.loadNames();
  }

  #find(id: number): Sentence {
    const sentence = this.project.sentence(id);
    if (!sentence) throw new Refusal(404, "NOT_FOUND", "the project has no such sentence; reload the page");
    return sentence;
  }

  #lookAhead(): void {
    for (const sentence of this.#queue.upcoming(LOOK_AHEAD)) void this.#suggester.prepare(sentence);
  }

  #countTypes(): Map<string, number> {
    const counts = new Map<string, number>();
    for (const { entities } of this.project.answers.values())
      for (const { type } of entities ?? []) counts.set(type, (counts.get(type) ?? 0) + 1);
    return counts;
  }

  /** Held-out labels have no part in it, or they would be bent towards the others. */
  #findDoubts(): Doubt[] {
    const { version } = this.project;
    if (this.#doubts.version !== version)
      this.#doubts = { version, all: findDoubts(this.project.labelled("training")) };
    return this.#doubts.all;
  }
}

function statusOf(answer: Answer | undefined): SentenceView["status"] {
  return answer ? (answer.entities ? "labelled" : "skipped") : "open";
}

function checkMarks(marks: readonly Mark[], { text }: Sentence, types: readonly string[]): void {
  const refuse = (message: string): Refusal => new Refusal(400, "BAD_RECORD", message);
  for (const { start, end, type } of marks) {
    if (end > text.length || text.slice(start, end).trim() === "")
      throw refuse("a mark lies on no word of the sentence");
    if (!types.includes(type)) throw refuse(`the project has no type "${type}"`);
  }
  if (keepNesting(marks).clashes.length > 0) throw refuse("two marks cross each other");
}
