import { hueOf } from "@nomen/ui/internal";
import type { VNode } from "preact";
import type { SentenceView, SuggestedBy } from "../src/views.js";
import type { Editor } from "./editor.js";
import { TYPE_KEYS } from "./keyboard.js";
import { Action, type DeskProps, DoubtText } from "./parts.js";
import { Sentence } from "./sentence.js";

type EditorProps = DeskProps & { editor: Editor };

/** Characters of the neighbouring sentences. */
const CONTEXT = 220;
const SOURCES: Record<SuggestedBy, string> = {
  file: "Suggestions from your file",
  list: "Suggestions from your list or rules",
  names: "Suggestions from the types' names",
  model: "Suggestions from your model",
};

function describe({ status, isHeldOut, suggestedBy, isPending }: SentenceView): string {
  if (status !== "open")
    return `${status === "labelled" ? "Labelled" : "Skipped"} earlier${isHeldOut ? ", and held out" : ""}`;
  if (isHeldOut) return "Held out for scoring, so nothing is suggested";
  if (isPending) return "Suggestions are on their way…";
  return suggestedBy ? SOURCES[suggestedBy] : "No suggestions yet";
}

function Links({ desk, editor }: EditorProps): VNode {
  return (
    <ul class="links" aria-label="Links">
      {editor.marks.map((mark) => (
        <li>
          <Action
            desk={desk}
            class="typed"
            style={hueOf(mark.type, desk.types)}
            run={() => {
              editor.select(mark);
              desk.chooseLink();
            }}
          >
            <bdi class="name">{editor.textOf(mark)}</bdi>
            <span class="muted">→</span>
            <bdi class={mark.link?.id ? undefined : "muted"}>
              {mark.link ? (mark.link.title ?? mark.link.id ?? "no entry") : "not linked"}
            </bdi>
          </Action>
        </li>
      ))}
    </ul>
  );
}

function Passage({ desk, editor }: EditorProps): VNode {
  const { sentence } = editor;
  const [before, after] = [[...sentence.before], [...sentence.after]];
  return (
    <div class="passage">
      <p class="about">
        <span id="origin" class={sentence.isHeldOut ? "held-out" : undefined}>
          {describe(sentence)}
        </span>
        {sentence.source !== null && <bdi class="source">{sentence.source}</bdi>}
      </p>
      <p class="context" dir="auto">
        {`${before.length > CONTEXT ? "…" : ""}${before.slice(-CONTEXT).join("")}`}
      </p>
      <Sentence desk={desk} editor={editor} />
      <p class="context" dir="auto">
        {`${after.slice(0, CONTEXT).join("")}${after.length > CONTEXT ? "…" : ""}`}
      </p>
      {sentence.doubts.map((doubt) => (
        <p class="doubt">
          <DoubtText doubt={doubt} /> Mend it, or accept it as it is.
        </p>
      ))}
      {desk.state!.canLink && editor.marks.length > 0 && <Links desk={desk} editor={editor} />}
    </div>
  );
}

function Types({ desk }: DeskProps): VNode {
  const { types } = desk;
  return (
    // biome-ignore lint/a11y/useSemanticElements: its buttons are no form's fields
    <div class="types" role="group" aria-label="Types">
      {types.map((type, place) => (
        <Action
          desk={desk}
          class="typed"
          style={hueOf(type, types)}
          shortcut={TYPE_KEYS[place]?.toUpperCase()}
          run={() => desk.giveType(type)}
        >
          <bdi>{type}</bdi>
        </Action>
      ))}
      <Action desk={desk} class="quiet" shortcut="T" run={() => Object.assign(desk, { dialog: "types" })}>
        New type
      </Action>
      <Action
        desk={desk}
        class="quiet"
        shortcut="N"
        pressed={desk.nests}
        run={() => Object.assign(desk, { nests: !desk.nests })}
      >
        Nest
      </Action>
    </div>
  );
}

function Hint({ desk }: DeskProps): VNode {
  const { notice, outage } = desk;
  const text = notice?.text ?? (outage && `${outage.message} Your answers so far are stored.`);
  const isError = notice ? notice.isError : outage !== undefined;
  return (
    <>
      <p class={isError ? "notice error" : "notice"} role="status">
        {text}
      </p>
      <p id="hint" class="note" hidden={text !== undefined}>
        <span class="with-keys">
          <kbd>←</kbd> <kbd>→</kbd> move, <kbd>Shift</kbd> selects more, and <kbd>↑</kbd> <kbd>↓</kbd> go to a
          mark. Then press a type's key
          {desk.state!.canLink && (
            <>
              , or <kbd>L</kbd> to link
            </>
          )}
          .
        </span>
        <span class="with-fingers">Tap the first word and the last, and then a type.</span>
      </p>
    </>
  );
}

export function Work({ desk }: DeskProps): VNode {
  const { editor, previous } = desk;
  return (
    <section class="card work" aria-label="Labelling" aria-busy={desk.isBusy}>
      {editor ? (
        <Passage desk={desk} editor={editor} />
      ) : (
        <div class="passage">
          <h2>Every sentence has an answer</h2>
          <p class="muted">Start the command again with more files, or train a model from this project:</p>
          <code>{`nomen train --train ${desk.state!.name} --out model`}</code>
        </div>
      )}
      <div class="tools">
        <Hint desk={desk} />
        {editor && <Types desk={desk} />}
        <div class="actions">
          <Action desk={desk} shortcut="B" disabled={previous === undefined} run={() => desk.back()}>
            Back
          </Action>
          {editor && editor.sentence.status !== "open" && (
            <Action desk={desk} shortcut="F" run={() => desk.forward()}>
              Forward
            </Action>
          )}
          <Action
            desk={desk}
            shortcut="U"
            disabled={!editor?.isEdited && previous === undefined}
            run={() => desk.undo()}
          >
            Undo
          </Action>
          <Action desk={desk} shortcut="Backspace" disabled={!editor?.selection} run={() => desk.remove()}>
            Remove
          </Action>
          <Action desk={desk} class="skip" shortcut="S" disabled={!editor} run={() => desk.skip()}>
            Skip
          </Action>
          <Action desk={desk} class="primary" shortcut="Enter" disabled={!editor} run={() => desk.accept()}>
            Accept
          </Action>
        </div>
      </div>
    </section>
  );
}
