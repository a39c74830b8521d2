import type { Span } from "@nomen/core";
import type { Mark, SentenceView } from "../src/views.js";
import { cutWords, holds, isSame, markAt } from "./marks.js";

/** One sentence's marks as the person changes them, and the words that are selected. */
export class Editor {
  sentence: SentenceView;
  marks: Mark[];
  /** The marks before each change. */
  readonly #earlier: Mark[][] = [];
  /** The word where the selection began, and the one that moves. */
  #ends: { anchor: Span; focus: Span } | undefined;
  /** What the last click or tap selected, if nothing has happened since. */
  #pointedAt: "mark" | "word" | undefined;

  constructor(sentence: SentenceView) {
    this.sentence = sentence;
    this.marks = sentence.marks;
  }

  get isEdited(): boolean {
    return this.#earlier.length > 0;
  }

  get words(): Span[] {
    return cutWords(this.sentence.words, [...this.sentence.marks, ...this.marks]);
  }

  get selection(): Span | undefined {
    if (!this.#ends) return undefined;
    const { anchor, focus } = this.#ends;
    return { start: Math.min(anchor.start, focus.start), end: Math.max(anchor.end, focus.end) };
  }

  get selectedMark(): Mark | undefined {
    return this.selection && markAt(this.marks, this.selection);
  }

  textOf({ start, end }: Span): string {
    return this.sentence.text.slice(start, end);
  }

  change(marks: Mark[]): void {
    this.#pointedAt = undefined;
    if (JSON.stringify(marks) === JSON.stringify(this.marks)) return;
    this.#earlier.push(this.marks);
    this.marks = marks;
  }

  undo(): void {
    const earlier = this.#earlier.pop();
    // Suggestions may have come since the first change.
    if (earlier) this.marks = this.isEdited ? earlier : this.sentence.marks;
  }

  select(span: Span | undefined): void {
    const words = this.words.filter((word) => span && holds(span, word));
    this.#ends = words.length > 0 ? { anchor: words[0]!, focus: words.at(-1)! } : undefined;
    this.#pointedAt = undefined;
  }

  extendTo(word: Span): void {
    this.#ends = { anchor: this.#ends?.anchor ?? word, focus: word };
    this.#pointedAt = undefined;
  }

  /** By words. An infinite step goes to either end of the sentence. */
  move(step: number, isExtending: boolean): void {
    const { words, selection } = this;
    const placeOf = (offset: number): number => words.findIndex(({ end }) => end > offset);
    let from = step > 0 ? -1 : words.length;
    if (selection && isExtending) from = placeOf(this.#ends!.focus.start);
    else if (selection) from = placeOf(step > 0 ? selection.end - 1 : selection.start);
    const word = words[Math.max(0, Math.min(words.length - 1, from + step))]!;
    if (isExtending) this.extendTo(word);
    else this.select(word);
  }

  /** Selects the next or the previous mark, and goes round at the ends. */
  moveToMark(step: 1 | -1): void {
    const { selection } = this;
    const order = (mark: Span): number =>
      selection ? mark.start - selection.start || selection.end - mark.end : step;
    const marks = step > 0 ? this.marks : this.marks.toReversed();
    const mark = marks.find((each) => step * order(each) > 0) ?? marks[0];
    if (mark) this.select(mark);
  }

  /** A word in a mark selects the mark, and the word itself if that was just done. */
  click(word: Span): void {
    const mark = markAt(this.marks, word);
    const takesMark = mark && !(this.#pointedAt === "mark" && isSame(this.selection!, mark));
    this.select(takesMark ? mark : word);
    this.#pointedAt = takesMark ? "mark" : "word";
  }

  /** A finger that drags would scroll, so it taps the first word and then the last. */
  tap(word: Span): void {
    if (this.#pointedAt !== "word") this.click(word);
    else if (isSame(this.selection!, word)) this.select(undefined);
    else this.extendTo(word);
  }
}
