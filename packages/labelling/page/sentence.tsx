import type { Span } from "@nomen/core";
import { MarkedText } from "@nomen/ui/internal";
import type { ComponentChild, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Editor } from "./editor.js";
import { holds, isSame } from "./marks.js";
import type { DeskProps } from "./parts.js";

/** The sentence as words that a mouse drags over, a finger taps, and the arrow keys step through. */
export function Sentence({ desk, editor }: DeskProps & { editor: Editor }): VNode {
  const { sentence, marks, words, selection, selectedMark } = editor;
  const element = useRef<HTMLDivElement>(null);
  const pointer = useRef<{ isFinger: boolean; from?: Span }>({ isFinger: false });

  useLayoutEffect(() => {
    element.current!.focus({ preventScroll: true });
    element.current!.scrollIntoView({ block: "nearest" });
  }, [sentence.id]);

  useLayoutEffect(() => {
    // Words must not move from under a mouse or a finger.
    if (!pointer.current.from)
      element.current!.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
  }, [selection?.start, selection?.end]);

  const dataAt = (event: Event): DOMStringMap => (event.target as HTMLElement).dataset;
  const wordAt = (event: Event): Span | undefined => words[Number(dataAt(event).word)];
  /** A mark's own label and padding select it. */
  const selectMarkAt = (event: Event): void => editor.select(marks[Number(dataAt(event).mark)] ?? selection);

  function onPointerDown(event: PointerEvent): void {
    const word = wordAt(event);
    pointer.current = { isFinger: event.pointerType !== "mouse", from: event.shiftKey ? undefined : word };
    if (pointer.current.isFinger || event.button !== 0) return;
    desk.act(() =>
      !word ? selectMarkAt(event) : event.shiftKey ? editor.extendTo(word) : editor.click(word),
    );
  }

  function onPointerOver(event: PointerEvent): void {
    const [word, { isFinger, from }] = [wordAt(event), pointer.current];
    if (event.buttons !== 1) pointer.current.from = undefined;
    if (isFinger || !word || !from || event.buttons !== 1) return;
    desk.act(() => {
      editor.select(from);
      editor.extendTo(word);
    });
  }

  function onClick(event: MouseEvent): void {
    const word = wordAt(event);
    if (pointer.current.isFinger) desk.act(() => (word ? editor.tap(word) : selectMarkAt(event)));
  }

  function drawText({ start, end }: Span): ComponentChild {
    const piece = (span: Span, word?: number): VNode | false =>
      span.start < span.end && (
        <span data-word={word} class={selection && holds(selection, span) ? "selected" : undefined}>
          {editor.textOf(span)}
        </span>
      );
    let shown = start;
    const pieces = words.flatMap((word, place) => {
      if (!holds({ start, end }, word)) return [];
      const gap = { start: shown, end: word.start };
      shown = word.end;
      return [piece(gap), piece(word, place)];
    });
    return [...pieces, piece({ start: shown, end })];
  }

  const summary = marks.map((mark) => `${editor.textOf(mark)}: ${mark.type || "no type"}`).join("; ");
  return (
    <>
      <div
        id="sentence"
        class="marked"
        ref={element}
        dir="auto"
        role="application"
        aria-label="Sentence"
        aria-describedby="hint"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a screen reader passes the arrow keys only to a focused application
        tabIndex={0}
        data-id={sentence.id}
        onPointerDown={onPointerDown}
        onPointerOver={onPointerOver}
        onClick={onClick}
        onKeyDown={() => {
          pointer.current.from = undefined;
        }}
      >
        <MarkedText
          text={sentence.text}
          entities={marks}
          types={desk.types}
          drawText={drawText}
          markProps={(mark, index) => ({
            "data-mark": index,
            "data-type": mark.type || "type?",
            "aria-current": (selection && isSame(mark, selection)) || undefined,
          })}
        />
      </div>
      <p class="spoken" aria-live="polite">
        {selection
          ? `${editor.textOf(selection)}${selectedMark ? `, ${selectedMark.type || "no type"}` : ""}`
          : `${sentence.text} ${summary || "No marks."}`}
      </p>
    </>
  );
}
