import { existsSync } from "node:fs";
import { join } from "node:path";
import { createRandom, type Mention } from "@nomen/core";
import { readJsonFile, writeJsonFile } from "@nomen/io";
import { z } from "zod";
import type { Settings } from "../options.js";
import { toMark } from "../project/cut-sentences.js";
import type { Labelled, Project, Sentence } from "../project/project.js";
import type { LearnerView } from "../views.js";
import type { Job } from "./model-messages.js";
import { ModelProcess } from "./model-process.js";
import { orderByUncertainty } from "./order.js";
import { MOST_FRESH, planRound, ROUND_SENTENCES } from "./plan-round.js";
import type { Queue } from "./queue.js";

/** The model that suggests entities. */
export interface ActiveModel {
  readonly view: NonNullable<LearnerView["model"]>;
  predict(sentence: Sentence): Promise<Mention[]>;
}

/** It says what the model in a folder has learnt. Another project's may have learnt what this one holds out. */
const STAMP_FILE = "labelling.json";
const Stamp = z.object({
  project: z.string(),
  training: z.record(z.string(), z.unknown()),
  revision: z.int(),
  labels: z.int(),
});
type Stamp = z.infer<typeof Stamp>;

/** Each model also reads the held-out sentences that are yet to come, so that old and new are scored on the same. */
const SCORED = { labelled: 300, upcoming: 40 };

/** Trains a model whenever enough labels have come, and has each new one choose what to label next. */
export class Learner {
  model: ActiveModel | undefined;
  readonly #project: Project;
  readonly #queue: Queue;
  readonly #settings: Settings;
  readonly #folder: string;
  #training: Stamp["training"] = {};
  #stamp: Stamp | undefined;
  /** Of `model`, of types by name while they load, and of the model that is being trained or reopened. */
  readonly #processes: { active?: ModelProcess; names?: ModelProcess; next?: ModelProcess } = {};
  /** The last revision that a round took, even one that failed, which is not tried again at once. */
  #takenUpTo = 0;
  #failure: string | undefined;
  #work: Promise<void> | undefined;
  #isClosed = false;

  constructor(project: Project, queue: Queue, settings: Settings) {
    this.#project = project;
    this.#queue = queue;
    this.#settings = settings;
    // Each round replaces it, so its name is none that a user would give a model of their own.
    this.#folder = `${settings.project}-cache`;
  }

  get view(): LearnerView {
    const { names, next } = this.#processes;
    const fresh = this.#labelledAfter(this.#work ? this.#takenUpTo : this.#learntUpTo).length;
    const wanted = Math.max(0, ROUND_SENTENCES - this.#labelledAfter(this.#takenUpTo).length);
    return { model: this.model?.view, task: (next ?? names)?.task, fresh, wanted, failure: this.#failure };
  }

  /** Whether a sentence that has no model's suggestions should wait for some. */
  get isExpectingModel(): boolean {
    return this.#processes.names !== undefined || (!this.model && this.#processes.next !== undefined);
  }

  /** Returns at once, and the models follow. */
  async start(): Promise<void> {
    const { data } = Stamp.safeParse(
      await readJsonFile(join(this.#folder, STAMP_FILE)).catch(() => undefined),
    );
    const latest = [...this.#project.answers.values()].reduce(
      (most, each) => Math.max(most, each.revision),
      0,
    );
    const isOwn = data?.project === this.#project.id;
    this.#training = this.#settings.training ?? (isOwn ? data.training : {});
    if (
      isOwn &&
      JSON.stringify(this.#training) === JSON.stringify(data.training) &&
      data.revision <= latest
    ) {
      this.#takenUpTo = data.revision;
      this.#stamp = data;
      this.#begin(() => this.#reopen(data));
    }
    this.trainIfDue();
    if (!this.#work) this.loadNames();
  }

  /** Until there is a trained model, the types' names stand in for one. */
  loadNames(): void {
    const { byName, entityAdapter, base, device, threads } = this.#settings;
    const types = this.#project.types.filter((type) => /\p{L}/u.test(type));
    if (!byName || this.#stamp || this.#isClosed || types.length === 0) return;
    void this.#processes.names?.close();
    const names = new ModelProcess({
      kind: "names",
      types,
      options: { entityAdapter, base, device, threads },
    });
    this.#processes.names = names;
    names.ready.then(
      () => this.#processes.names === names && this.#activate(names, { kind: "names" }, new Map()),
      (error: Error) => {
        if (this.#processes.names !== names) return;
        void names.close();
        this.#processes.names = undefined;
        this.#fail("types by name cannot be used, so suggestions begin with the first trained model", error);
      },
    );
  }

  /** With `atOnce`, one new label is enough. */
  trainIfDue({ atOnce = false } = {}): void {
    const isDue = atOnce || this.#labelledAfter(this.#takenUpTo).length >= ROUND_SENTENCES;
    if (this.#work || this.#isClosed || !isDue) return;
    if (!existsSync(join(this.#folder, STAMP_FILE))) this.#stamp = undefined;
    const all = this.#labelledAfter(this.#learntUpTo).sort((a, b) => a.revision - b.revision);
    const learnt = this.#project.labelled("training").filter(({ revision }) => revision <= this.#learntUpTo);
    // A model needs an entity to learn from, however many sentences without one come first.
    const firstWithEntity = [...learnt, ...all].findIndex(({ entities }) => entities.length > 0);
    if (all.length === 0 || firstWithEntity < 0) return;
    const end = Math.max(MOST_FRESH, firstWithEntity - learnt.length + ROUND_SENTENCES);
    const fresh = all.slice(0, end).slice(-MOST_FRESH);
    this.#takenUpTo = fresh.at(-1)!.revision;
    this.#begin(() =>
      this.#train(fresh, learnt).catch((error: Error) => {
        this.#takenUpTo = all.at(-1)!.revision;
        this.#fail("the model could not be trained", error);
      }),
    );
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(Object.values(this.#processes).map((process) => process?.close()));
    await this.#work;
  }

  get #learntUpTo(): number {
    return this.#stamp?.revision ?? 0;
  }

  #labelledAfter(revision: number): Labelled[] {
    return this.#project.labelled("training").filter((each) => each.revision > revision);
  }

  #begin(work: () => Promise<void>): void {
    this.#work = work().then(() => {
      void this.#processes.next?.close();
      this.#processes.next = this.#work = undefined;
      this.trainIfDue();
    });
  }

  async #reopen({ labels }: Stamp): Promise<void> {
    const { device, threads } = this.#settings;
    try {
      const process = await this.#open({ kind: "saved", folder: this.#folder, options: { device, threads } });
      this.#activate(process, { kind: "model", labels }, await this.#chooseNext(process));
    } catch (error) {
      [this.#stamp, this.#takenUpTo] = [undefined, 0];
      this.#fail("the last model cannot be opened, so a new one is trained", error as Error);
    }
  }

  async #train(fresh: readonly Labelled[], learnt: readonly Labelled[]): Promise<void> {
    const project = this.#project;
    const [{ device, threads }, training] = [this.#settings, this.#training];
    const { revision } = fresh.at(-1)!;
    const labels = project.labelled("training").filter((each) => each.revision <= revision).length;
    const toDocuments = (all: readonly Sentence[]) => all.map((each) => project.toDocument(each));
    const train = planRound(toDocuments(fresh), toDocuments(learnt), createRandom(revision));
    const options = {
      ...training,
      train,
      folder: this.#folder,
      isWarm: this.#stamp !== undefined,
      device,
      threads,
    };
    const process = await this.#open({ kind: "round", options });
    this.#stamp = { project: project.id, training, revision, labels };
    await writeJsonFile(join(this.#folder, STAMP_FILE), this.#stamp);

    process.task = { name: "scoring" };
    const heldOut = [
      ...project.labelled("held-out").slice(0, SCORED.labelled),
      ...this.#queue.upcomingHeldOut(SCORED.upcoming),
    ];
    const found = await process.predict(toDocuments(heldOut));
    project.addRound({
      labels,
      predictions: Object.fromEntries(heldOut.map(({ id }, i) => [id, found[i]!.map(toMark)])),
    });
    this.#failure = undefined;
    this.#activate(process, { kind: "model", labels }, await this.#chooseNext(process));
  }

  async #open(job: Job): Promise<ModelProcess> {
    const process = new ModelProcess(job);
    this.#processes.next = process;
    await process.ready;
    return process;
  }

  /** Returns what the model found in the sentences that it chose among. */
  async #chooseNext(process: ModelProcess): Promise<Map<number, Mention[]>> {
    const pool = this.#queue.drawPool();
    const found = await process.predict(pool.map((sentence) => this.#project.toDocument(sentence)));
    const scored = pool.map((sentence, i) => ({ sentence, entities: found[i]! }));
    this.#queue.reorder(orderByUncertainty(scored).map(({ sentence }) => sentence));
    return new Map(scored.map(({ sentence, entities }) => [sentence.id, entities]));
  }

  #activate(process: ModelProcess, view: ActiveModel["view"], known: ReadonlyMap<number, Mention[]>): void {
    const processes = this.#processes;
    for (const old of [processes.active, processes.names]) if (old !== process) void old?.close();
    if (processes.next === process) processes.next = undefined;
    [processes.active, processes.names] = [process, undefined];
    this.model = {
      view,
      predict: async (sentence) =>
        known.get(sentence.id) ??
        process.predict([this.#project.toDocument(sentence)]).then(
          ([found]) => found!,
          (error: Error) => {
            if (processes.active === process) this.#fail("the model could not suggest entities", error);
            return [];
          },
        ),
    };
  }

  #fail(what: string, { message }: Error): void {
    const failure = `${what}: ${message}`;
    if (this.#isClosed || failure === this.#failure) return;
    this.#failure = failure;
    this.#settings.onWarning(failure);
  }
}
