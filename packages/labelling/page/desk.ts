import { ApiError, callApi } from "@nomen/ui/internal";
import type { Mark, SentenceView, StateView } from "../src/views.js";
import { Editor } from "./editor.js";
import { isSame, withMark, withoutMarks, withSuggestions } from "./marks.js";

export type DialogName = "search" | "link" | "types" | "help";

interface Draft {
  revision: number;
  marks: Mark[];
}

const POLL_MS = { state: 1000, suggestions: 300 };
/** Marks that appeared less long ago than this have not been seen. */
const GLANCE_MS = 500;
const CONFLICT =
  "Another tab has answered this sentence. These are your marks: accept to store them instead, or undo to see the other answer.";

/** The page's state, and all that a key or a button does to it. */
export class Desk {
  state: StateView | undefined;
  /** Null when no sentence is left. */
  editor: Editor | null | undefined;
  dialog: DialogName | undefined;
  nests = false;
  notice: { text: string; isError: boolean } | undefined;
  /** Why the server's state cannot be had, while that is so. */
  outage: ApiError | undefined;
  isBusy = false;
  readonly #redraw: () => void;
  readonly #tab = sessionStorage.getItem("tab") ?? String(Math.random());
  #token = sessionStorage.getItem("token") ?? "";
  /** The sentence that the last answer was for. */
  #lastAnswered: number | undefined;
  /** Whether the person came here by going back or forward, and so goes on through the earlier answers. */
  #isRetracing = false;
  #suggestedAt = -Infinity;
  /** Replies may overtake each other. */
  readonly #refreshes = { asked: 0, shown: 0 };

  constructor(redraw: () => void) {
    this.#redraw = redraw;
    sessionStorage.setItem("tab", this.#tab);
  }

  get types(): string[] {
    return this.state?.types.map(({ name }) => name) ?? [];
  }

  get previous(): number | undefined {
    const { status = "open", previous } = this.editor?.sentence ?? {};
    // The project's last answer may be another tab's.
    return status === "open" ? (this.#lastAnswered ?? previous) : previous;
  }

  get needsToken(): boolean {
    return this.outage?.code === "BAD_TOKEN";
  }

  /** Runs an action, shows its failure if it has one, and draws the page again. */
  act(action: () => unknown): void {
    const show = async (): Promise<void> => {
      const result = action();
      this.#redraw();
      await result;
    };
    show()
      .catch(({ message }: Error) => this.say(message, true))
      .finally(this.#redraw);
  }

  say(text: string, isError = false): void {
    this.notice = { text, isError };
  }

  async call<Result>(name: string, body: object = {}): Promise<Result> {
    const options = { body: { ...body, project: this.state!.project }, token: this.#token };
    return (await callApi<{ result: Result }>(`v1/${name}`, options)).result;
  }

  /** Follows the server for as long as the page is open, through any restart. */
  async follow(): Promise<never> {
    for (;;) {
      await this.refresh();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS.state));
    }
  }

  async refresh(): Promise<void> {
    const asked = ++this.#refreshes.asked;
    try {
      const state = await callApi<StateView>("v1/state", { token: this.#token });
      if (asked < this.#refreshes.shown) return;
      this.#refreshes.shown = asked;
      if (this.state && state.project !== this.state.project) return location.reload();
      [this.state, this.outage] = [state, undefined];
      if (this.editor === undefined) await this.#whileBusy(() => this.#open(undefined));
    } catch (error) {
      this.outage = error as ApiError;
    }
    this.#redraw();
  }

  useToken(token: string): Promise<void> {
    this.#token = token;
    sessionStorage.setItem("token", token);
    return this.refresh();
  }

  /** Without an id, it goes to the next open sentence. Changes that are not stored wait for the person's return. */
  goTo(id: number | undefined, { isRetracing = false } = {}): Promise<void> {
    return this.#whileBusy(async () => {
      await this.#open(id);
      this.#isRetracing = isRetracing;
    });
  }

  async back(): Promise<void> {
    if (this.previous !== undefined) await this.goTo(this.previous, { isRetracing: true });
  }

  async forward(): Promise<void> {
    if (this.editor) await this.goTo(this.editor.sentence.following, { isRetracing: true });
  }

  async accept(): Promise<void> {
    const { editor } = this;
    if (!editor) return;
    if (performance.now() - this.#suggestedAt < GLANCE_MS)
      return this.say("Suggestions arrived just then. Look them over, and accept again.");
    const untyped = editor.marks.find(({ type }) => !this.types.includes(type));
    if (!untyped) return this.#answer(editor, editor.marks);
    editor.select(untyped);
    this.say(`Give “${editor.textOf(untyped)}” a type, or remove it.`);
  }

  async skip(): Promise<void> {
    const question = "Skipping leaves this sentence's labels out. Skip again to do so.";
    if (this.editor?.sentence.status === "labelled" && this.notice?.text !== question) this.say(question);
    else if (this.editor) await this.#answer(this.editor, null);
  }

  /** Takes back the last change or, if there is none, goes back to the last answer. */
  async undo(): Promise<void> {
    if (this.editor?.isEdited) this.#edit((editor) => editor.undo());
    else await this.back();
  }

  async giveType(type: string): Promise<void> {
    const { editor } = this;
    const span = editor?.selection;
    if (!editor || !span) return this.say("Select some words first.");
    this.#edit(() => editor.change(withMark(editor.marks, span, type, this.nests)));
    const mark = editor.marks.find((each) => isSame(each, span));
    if (!mark || mark.link || !this.state!.canLink || editor.sentence.isHeldOut) return;
    const link = await this.call<Mark["link"]>("link", { id: editor.sentence.id, mark });
    // It is part of the same change, unless the person has gone on meanwhile.
    if (link && !this.isBusy && this.editor === editor)
      editor.marks = editor.marks.map((each) => (each === mark ? { ...mark, link } : each));
  }

  remove(): void {
    this.#edit((editor) => editor.selection && editor.change(withoutMarks(editor.marks, editor.selection)));
  }

  addSuggestions(): void {
    this.#edit((editor) => editor.change(withSuggestions(editor.marks, editor.sentence.marks)));
  }

  chooseLink(): void {
    if (!this.state?.canLink || this.isBusy) return;
    if (this.editor?.selectedMark) this.dialog = "link";
    else this.say("Select a mark first.");
  }

  setLink(link: Mark["link"]): void {
    this.#edit((editor) => {
      const { marks, selectedMark } = editor;
      editor.change(marks.map((mark) => (mark === selectedMark ? { ...mark, link } : mark)));
    });
  }

  async addType(given: string): Promise<void> {
    const name = await this.call<string>("add-type", { name: given });
    await this.refresh();
    this.dialog = undefined;
    if (this.editor?.selection) await this.giveType(name);
  }

  /** Changes are kept in the tab's storage, so that not even a reload loses them. */
  #edit(change: (editor: Editor) => void): void {
    const { editor } = this;
    if (!editor || this.isBusy) return;
    change(editor);
    this.notice = undefined;
    this.#keepDraft(editor);
  }

  #keepDraft({ sentence, marks, isEdited }: Editor): void {
    const key = this.#draftKey(sentence);
    if (isEdited)
      sessionStorage.setItem(key, JSON.stringify({ revision: sentence.revision, marks } satisfies Draft));
    else sessionStorage.removeItem(key);
  }

  #draftKey({ id }: SentenceView): string {
    return `${this.state!.project}/${id}`;
  }

  /** The next sentence is asked for only once the server has stored this one. */
  #answer(editor: Editor, entities: Mark[] | null): Promise<void> {
    const { id, revision, doubts, following } = editor.sentence;
    return this.#whileBusy(async () => {
      try {
        await this.call("answer", {
          id,
          revision,
          entities,
          types: this.types,
          isChecked: doubts.length > 0,
        });
      } catch (error) {
        if (!(error instanceof ApiError && error.code === "CONFLICT"))
          return this.say(`${(error as Error).message} This answer is not stored yet, so try again.`, true);
        sessionStorage.setItem(
          this.#draftKey(editor.sentence),
          JSON.stringify({ revision, marks: editor.marks }),
        );
        await this.#open(id);
        return this.say(CONFLICT, true);
      }
      if (entities) sessionStorage.removeItem(this.#draftKey(editor.sentence));
      this.#lastAnswered = id;
      await this.#open(this.#isRetracing ? following : undefined);
      void this.refresh();
    });
  }

  /** A key that is pressed meanwhile was not meant for a sentence that the person has yet to see. */
  async #whileBusy(work: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    await work().finally(() => {
      this.isBusy = false;
    });
  }

  async #open(id: number | undefined): Promise<void> {
    const sentence = await (id === undefined
      ? this.call<SentenceView | null>("next", { tab: this.#tab })
      : this.call<SentenceView>("sentence", { id }));
    [this.notice, this.#suggestedAt] = [undefined, -Infinity];
    this.editor = sentence && new Editor(sentence);
    if (!sentence || !this.editor) return;

    const draft: Draft | null = JSON.parse(sessionStorage.getItem(this.#draftKey(sentence)) ?? "null");
    if (draft) this.editor.change(draft.marks);
    if (this.editor.isEdited && sentence.status === "labelled" && draft!.revision !== sentence.revision)
      this.say(CONFLICT, true);
    else if (this.editor.isEdited)
      this.say("Your changes to this sentence are not stored until you accept them.");
    void this.#awaitSuggestions(this.editor);
  }

  /** Late suggestions never replace marks that the person has changed. */
  async #awaitSuggestions(editor: Editor): Promise<void> {
    while (editor.sentence.isPending) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS.suggestions));
      const latest = await this.call<SentenceView>("sentence", { id: editor.sentence.id }).catch(
        () => undefined,
      );
      if (this.editor !== editor || (latest && latest.revision !== editor.sentence.revision)) return;
      if (!latest || this.isBusy || this.dialog === "link") continue;
      const areNew = JSON.stringify(latest.marks) !== JSON.stringify(editor.sentence.marks);
      editor.sentence = latest;
      if (areNew && editor.isEdited)
        this.say("Suggestions have arrived. Press A to add those that fit around your marks.");
      else if (areNew) [editor.marks, this.#suggestedAt] = [latest.marks, performance.now()];
      this.#redraw();
    }
  }
}
