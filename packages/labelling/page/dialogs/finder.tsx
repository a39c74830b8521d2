import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { DeskProps } from "../parts.js";
import { Dialog } from "./dialog.js";

export interface Choice {
  content: ComponentChildren;
  choose(): unknown;
}

interface FinderProps extends DeskProps {
  title: string;
  label: string;
  query?: string;
  find(query: string): Promise<Choice[]>;
}

const TYPING_MS = 120;

/** A box to search in, over its results. The arrow keys go through them, and Enter in the box takes the first. */
export function Finder({ desk, title, label, find, query: first = "" }: FinderProps): VNode {
  const [query, setQuery] = useState(first);
  const [found, setFound] = useState<{ choices?: Choice[]; error?: string }>({});
  const form = useRef<HTMLFormElement>(null);

  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(
      async () => {
        const result = await find(query).then(
          (choices) => ({ choices }),
          ({ message }: Error) => ({ error: message }),
        );
        if (isCurrent) setFound(result);
      },
      query === first ? 0 : TYPING_MS,
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [query]);

  function take(choice: Choice | undefined): unknown {
    if (!choice) return undefined;
    desk.dialog = undefined;
    return choice.choose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [...form.current!.querySelectorAll<HTMLElement>("input, button")];
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  }

  return (
    <Dialog desk={desk} title={title}>
      <form
        ref={form}
        onKeyDown={onKeyDown}
        onSubmit={(event) => {
          event.preventDefault();
          // The results on show may be those of fewer letters.
          const typed = form.current!.querySelector("input")!.value;
          desk.act(async () => take((await find(typed))[0]));
        }}
      >
        <input
          type="text"
          dir="auto"
          aria-label={label}
          placeholder={label}
          maxLength={500}
          defaultValue={first}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        <p class={found.error ? "note error" : "note"} role="status">
          {found.error ?? (found.choices?.length === 0 && query !== "" && "Nothing was found.")}
        </p>
        <ul class="choices">
          {found.choices?.map((choice) => (
            <li>
              <button type="button" onClick={() => desk.act(() => take(choice))}>
                {choice.content}
              </button>
            </li>
          ))}
        </ul>
      </form>
    </Dialog>
  );
}
