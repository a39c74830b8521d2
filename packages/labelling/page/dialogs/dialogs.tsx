import { counted, hueOf, MarkedText } from "@nomen/ui/internal";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Entry, SearchHit } from "../../src/views.js";
import type { DialogName } from "../desk.js";
import type { DeskProps } from "../parts.js";
import { Dialog } from "./dialog.js";
import { type Choice, Finder } from "./finder.js";

const STATUSES = { open: "", labelled: "Labelled", skipped: "Skipped" };

function Search({ desk }: DeskProps): VNode {
  const find = async (query: string): Promise<Choice[]> =>
    (await desk.call<SearchHit[]>("search", { query })).map(({ id, text, status, marks }) => ({
      content: (
        <>
          <span class="marked" dir="auto">
            <MarkedText text={text} entities={marks} types={desk.types} />
          </span>
          <span class="note">{STATUSES[status]}</span>
        </>
      ),
      choose: () => desk.goTo(id),
    }));
  return <Finder desk={desk} title="Search" label="Words in a sentence" find={find} />;
}

function Link({ desk }: DeskProps): VNode {
  const editor = desk.editor!;
  const name = editor.textOf(editor.selectedMark!).slice(0, 500);
  const find = async (query: string): Promise<Choice[]> => [
    ...(await desk.call<Entry[]>("entries", { query })).map(({ id, title, type }) => ({
      content: (
        <>
          <bdi>{title}</bdi>
          <span class="note">{type ? `${id} · ${type}` : id}</span>
        </>
      ),
      choose: () => desk.setLink({ id, title }),
    })),
    { content: "The list has no entry for it", choose: () => desk.setLink({ id: null }) },
    { content: "Leave it unlinked", choose: () => desk.setLink(undefined) },
  ];
  return <Finder desk={desk} title={`Link “${name}”`} label="A name or an id" query={name} find={find} />;
}

function Types({ desk }: DeskProps): VNode {
  const [error, setError] = useState("");
  const attempt = (work: () => Promise<unknown>): void =>
    desk.act(() => work().catch(({ message }: Error) => setError(message)));
  return (
    <Dialog desk={desk} title="Types">
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          const { value } = event.currentTarget.querySelector("input")!;
          attempt(() => desk.addType(value));
        }}
      >
        <input
          dir="auto"
          aria-label="New type"
          placeholder="Such as error code"
          required
          pattern=".*\S.*"
          maxLength={100}
        />
        <button type="submit" class="primary">
          Add
        </button>
      </form>
      <p class={error ? "note error" : "note"} role="status">
        {error || "In the sentences that you have labelled, a new type counts as unknown, and not as absent."}
      </p>
      <ul class="type-list">
        {desk.state!.types.map(({ name, count }) => (
          <li key={name}>
            <bdi class="chip typed" style={hueOf(name, desk.types)}>
              {name}
            </bdi>
            {count > 0 ? (
              <span class="note">{counted(count, "label")}</span>
            ) : (
              <button
                type="button"
                class="quiet"
                aria-label={`Remove ${name}`}
                onClick={() => attempt(() => desk.call("remove-type", { name }).then(() => desk.refresh()))}
              >
                Remove
              </button>
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

const KEYS = [
  ["← →", "Go to a word. With Shift, select more. Home and End go to the ends"],
  ["↑ ↓", "Go to a mark"],
  ["1 2 3", "Give the selection a type, in place of the marks that it touches"],
  ["⌫", "Remove the selected mark"],
  ["↵", "Accept the sentence as it is marked"],
  ["S", "Skip it, so that it is never learnt from"],
  ["U", "Undo a change, or go back to the last answer"],
  ["B F", "Go back and forward through your answers"],
  ["N", "Let marks nest, one inside another"],
  ["T", "Add a type"],
  ["L", "Choose the selected mark's link, if there is a knowledge base"],
  ["A", "Add the suggestions that fit around your marks"],
  ["/", "Search the sentences"],
] as const;

function Help({ desk }: DeskProps): VNode {
  return (
    <Dialog desk={desk} title="Keys">
      <dl class="keys">
        {KEYS.map(([keys, meaning]) => (
          <>
            <dt>
              {keys.split(" ").map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
      <p class="note">With a mouse, drag over words or click a mark. Click it again for a word inside it.</p>
    </Dialog>
  );
}

export const DIALOGS: Record<DialogName, (props: DeskProps) => VNode> = {
  search: Search,
  link: Link,
  types: Types,
  help: Help,
};
