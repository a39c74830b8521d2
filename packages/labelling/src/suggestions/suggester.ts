import type { ActiveModel, Learner } from "../learning/learner.js";
import { toMark } from "../project/cut-sentences.js";
import type { Project, Sentence } from "../project/project.js";
import type { Mark, SuggestedBy } from "../views.js";
import type { Lists } from "./lists.js";
import { mergeMarks } from "./merge.js";

export interface Suggestions {
  marks: Mark[];
  suggestedBy?: SuggestedBy;
  isPending: boolean;
}

/** A sentence's marks so far, and what they are being made with. */
interface Draft extends Omit<Suggestions, "isPending"> {
  model: ActiveModel | undefined;
  hasList: boolean;
  types: readonly string[];
  done?: Promise<void>;
  isDone: boolean;
}

const MOST_DRAFTS = 200;

/** Marks sentences in the background, so that none has to wait to be shown. */
export class Suggester {
  readonly #project: Project;
  readonly #lists: Lists;
  readonly #learner: Learner;
  readonly #drafts = new Map<number, Draft>();
  /** The model reads one sentence at a time, and passes over those that were answered meanwhile. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(project: Project, lists: Lists, learner: Learner) {
    this.#project = project;
    this.#lists = lists;
    this.#learner = learner;
  }

  /** Begins on a sentence, and settles when it is marked as well as it can be just now. */
  async prepare(sentence: Sentence): Promise<void> {
    await this.#draftOf(sentence)?.done;
  }

  /** What there is so far. A held-out sentence gets nothing, so that its labels owe nothing to what they score. */
  suggest(sentence: Sentence): Suggestions {
    const draft = this.#draftOf(sentence);
    if (!draft) return { marks: [], isPending: false };
    const { marks, suggestedBy, isDone } = draft;
    const isPending =
      !isDone || this.#lists.isLoading || (!sentence.suggestions && this.#learner.isExpectingModel);
    return { marks, suggestedBy, isPending };
  }

  #draftOf(sentence: Sentence): Draft | undefined {
    if (sentence.isHeldOut) return undefined;
    const old = this.#drafts.get(sentence.id);
    const [{ model }, { types }, hasList] = [this.#learner, this.#project, !this.#lists.isLoading];
    if (old && old.model === model && old.types === types && old.hasList === hasList) return old;

    const draft: Draft = {
      marks: old?.marks ?? [],
      suggestedBy: old?.suggestedBy,
      model,
      types,
      hasList,
      isDone: false,
    };
    this.#drafts.set(sentence.id, draft);
    if (this.#drafts.size > MOST_DRAFTS) this.#drafts.delete(this.#drafts.keys().next().value!);
    draft.done = this.#fill(draft, sentence).then(() => {
      draft.isDone = true;
    });
    return draft;
  }

  async #fill(draft: Draft, sentence: Sentence): Promise<void> {
    const document = this.#project.toDocument(sentence);
    const show = async (suggestedBy: SuggestedBy | undefined, ...sources: Mark[][]): Promise<void> => {
      const merged = mergeMarks(sources, draft.types).map((mark) => this.#withKnownType(mark, sentence));
      const marks = (await this.#lists.link(document, merged)).map(toMark);
      Object.assign(draft, { marks, suggestedBy });
    };
    if (sentence.suggestions) return show("file", sentence.suggestions);

    const { ruled, listed } = await this.#lists.find(document);
    if (draft.marks.length === 0 || !draft.model)
      await show(ruled.length + listed.length > 0 ? "list" : undefined, ruled, listed);
    const { model } = draft;
    if (!model) return;
    const predicting = this.#turn.then(() =>
      this.#project.answers.get(sentence.id)?.entities ? [] : model.predict(sentence),
    );
    this.#turn = predicting;
    const found = (await predicting).filter(({ type }) => draft.types.includes(type));
    // The list is surer than a type's name, and less sure than a model that has learnt this project's labels.
    const { kind } = model.view;
    await show(kind, ruled, ...(kind === "names" ? [listed, found] : [found, listed]));
  }

  /** A name with no type takes the one that the person last gave it. */
  #withKnownType(mark: Mark, { text }: Sentence): Mark {
    if (mark.type) return mark;
    const name = text.slice(mark.start, mark.end).toLowerCase();
    for (const earlier of this.#project.labelled("training").reverse()) {
      const same = earlier.entities.find(
        ({ start, end }) => earlier.text.slice(start, end).toLowerCase() === name,
      );
      if (same) return { ...mark, type: same.type };
    }
    return mark;
  }
}
