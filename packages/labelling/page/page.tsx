import { render, type VNode } from "preact";
import { Desk } from "./desk.js";
import { DIALOGS } from "./dialogs/dialogs.js";
import { handleKey } from "./keyboard.js";
import { Action, type DeskProps } from "./parts.js";
import { Progress } from "./progress.js";
import { Work } from "./work.js";

function TokenForm({ desk }: DeskProps): VNode {
  return (
    <form
      class="card row"
      onSubmit={(event) => {
        event.preventDefault();
        const { value } = event.currentTarget.querySelector("input")!;
        desk.act(() => desk.useToken(value));
      }}
    >
      <p role="status">{desk.outage!.message}</p>
      <input type="password" aria-label="Token" placeholder="Token" autocomplete="off" />
      <button type="submit" class="primary">
        Open
      </button>
    </form>
  );
}

function Page({ desk }: DeskProps): VNode {
  const { state, editor, outage, dialog } = desk;
  const isReady = state !== undefined && editor !== undefined;
  const OpenDialog = dialog && DIALOGS[dialog];
  return (
    <>
      <header>
        <div>
          <p class="brand">Nomen</p>
          <h1 dir="auto">{state?.name ?? "Labelling"}</h1>
        </div>
        {isReady && (
          <>
            <Action desk={desk} shortcut="/" run={() => Object.assign(desk, { dialog: "search" })}>
              Search
            </Action>
            <Action
              desk={desk}
              class="with-keys"
              shortcut="?"
              run={() => Object.assign(desk, { dialog: "help" })}
            >
              Keys
            </Action>
          </>
        )}
      </header>
      <main>
        {desk.needsToken ? (
          <TokenForm desk={desk} />
        ) : isReady ? (
          <>
            <Work desk={desk} />
            <Progress desk={desk} />
          </>
        ) : (
          <p role="status">{outage?.message ?? "Opening the project…"}</p>
        )}
        {OpenDialog && <OpenDialog desk={desk} />}
      </main>
    </>
  );
}

const desk: Desk = new Desk(() => render(<Page desk={desk} />, document.body));
addEventListener("keydown", (event) => handleKey(event, desk));
// The sentence has a selection of its own, which the browser knows nothing of.
addEventListener("copy", (event) => {
  const { editor } = desk;
  if (!editor || document.activeElement?.id !== "sentence") return;
  event.preventDefault();
  event.clipboardData!.setData(
    "text/plain",
    editor.selection ? editor.textOf(editor.selection) : editor.sentence.text,
  );
});
desk.act(() => desk.follow());
