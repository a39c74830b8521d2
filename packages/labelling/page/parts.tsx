import type { ComponentChildren, VNode } from "preact";
import type { Doubt } from "../src/views.js";
import type { Desk } from "./desk.js";

export interface DeskProps {
  desk: Desk;
}

interface ActionProps extends DeskProps {
  run(): unknown;
  /** The key that does the same. */
  shortcut?: string;
  class?: string;
  style?: Record<string, string>;
  disabled?: boolean;
  pressed?: boolean;
  children: ComponentChildren;
}

/** A click leaves the focus where it is, so that Enter still accepts the sentence. */
export function Action({ desk, run, shortcut, pressed, children, ...rest }: ActionProps): VNode {
  return (
    <button
      type="button"
      aria-keyshortcuts={shortcut}
      aria-pressed={pressed}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => desk.act(run)}
      {...rest}
    >
      {children}
      {shortcut && (
        <span class="key" aria-hidden="true">
          {{ Enter: "↵", Backspace: "⌫" }[shortcut] ?? shortcut}
        </span>
      )}
    </button>
  );
}

export function DoubtText({ doubt }: { doubt: Doubt }): VNode {
  const { text, type, usualType, usualCount } = doubt;
  return (
    <>
      <b>
        <bdi>{text}</bdi>
      </b>{" "}
      is <bdi>{type || "unmarked"}</bdi> here, but <bdi>{usualType || "unmarked"}</bdi> in{" "}
      {usualCount === 1 ? "another sentence" : `${usualCount} others`}.
    </>
  );
}
