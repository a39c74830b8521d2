import type { Project, Sentence } from "../project/project.js";
import { POOL_SENTENCES, preferVaried } from "./order.js";
import { ROUND_SENTENCES } from "./plan-round.js";

/** A sentence that a tab was given is kept from the others for this long. */
const LEASE_MS = 10 * 60_000;
/** How many of the latest answers a new sentence should differ from. */
const REMEMBERED = 300;

/** Decides which sentence comes next. */
export class Queue {
  readonly #project: Project;
  /** In a random order. */
  readonly #ids: { heldOut: number[]; suggested: number[]; raw: number[] };
  readonly #leases = new Map<string, { sentence: Sentence; until: number }>();
  /** Sentences for training, the best first. */
  #line: Sentence[] = [];

  constructor(project: Project) {
    this.#project = project;
    this.#ids = {
      heldOut: project.open("held-out"),
      suggested: project.open("suggested"),
      raw: project.open("raw"),
    };
  }

  /** The tab's own sentence if that is still open, and else one that no other tab has. */
  next(tab: string): Sentence | undefined {
    const now = Date.now();
    for (const [holder, { sentence, until }] of this.#leases)
      if (until < now || !this.#isOpen(sentence.id)) this.#leases.delete(holder);
    const leased = [...this.#leases.values()].map(({ sentence }) => sentence);
    const sentence = this.#leases.get(tab)?.sentence ?? this.#choose(leased) ?? leased[0];
    if (sentence) this.#leases.set(tab, { sentence, until: now + LEASE_MS });
    return sentence;
  }

  /** The sentences for training that are due next. */
  upcoming(count: number): Sentence[] {
    this.#line = this.#line.filter(({ id }) => this.#isOpen(id));
    if (this.#line.length < count) {
      const waiting = new Set(this.#line.map(({ id }) => id));
      this.#line.push(...this.#vary(this.drawPool().filter(({ id }) => !waiting.has(id))));
    }
    return this.#line.slice(0, count);
  }

  /** The held-out sentences that are due next, in an order that no model has a say in. */
  upcomingHeldOut(count: number): Sentence[] {
    return this.#firstOpen(this.#ids.heldOut, count);
  }

  /** Open sentences for training, drawn at random. Those that a file has suggestions for come first. */
  drawPool(): Sentence[] {
    const { suggested, raw } = this.#ids;
    const pool = this.#firstOpen(suggested, POOL_SENTENCES);
    if (pool.length >= ROUND_SENTENCES) return pool;
    const drawn = this.#firstOpen(raw, POOL_SENTENCES - pool.length);
    raw.push(...raw.splice(0, drawn.length));
    return [...pool, ...drawn];
  }

  /** A new model's choice takes the place of the line. */
  reorder(pool: readonly Sentence[]): void {
    this.#line = this.#vary(pool);
  }

  #choose(leased: readonly Sentence[]): Sentence | undefined {
    const taken = [...this.#project.answers.values(), ...leased];
    const isFree = ({ id }: Sentence): boolean => !leased.some((each) => each.id === id);
    const heldOut = this.upcomingHeldOut(leased.length + 1).find(isFree);
    const training = this.upcoming(leased.length + 1).find(isFree);
    const owed = Math.floor(this.#project.heldOutShare * (taken.length + 1) + 1e-9);
    return taken.filter(({ isHeldOut }) => isHeldOut).length < owed
      ? (heldOut ?? training)
      : (training ?? heldOut);
  }

  #vary(sentences: readonly Sentence[]): Sentence[] {
    const seen = [...this.#project.answers.values()].filter(({ isHeldOut }) => !isHeldOut);
    return preferVaried(sentences, seen.slice(-REMEMBERED));
  }

  /** It drops the answered ones that it passes. */
  #firstOpen(ids: number[], count: number): Sentence[] {
    const found: Sentence[] = [];
    while (found.length < Math.min(count, ids.length)) {
      const id = ids[found.length]!;
      if (this.#isOpen(id)) found.push(this.#project.sentence(id)!);
      else ids.splice(found.length, 1);
    }
    return found;
  }

  #isOpen(id: number): boolean {
    return !this.#project.answers.has(id);
  }
}
