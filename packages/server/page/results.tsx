import type { Mention } from "@nomen/core";
import { MarkedText, stepOf } from "@nomen/ui/internal";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { EntityDetails } from "./entity-details.js";

export interface Result {
  text: string;
  entities: Mention[];
}

/** The marks are one stop for Tab, so the next stop is the chosen entity's own link. */
export function Results({ result, types }: { result: Result; types: readonly string[] }): VNode {
  const { text, entities } = result;
  const [place, setPlace] = useState(0);
  const marked = useRef<HTMLElement>(null);
  const chosen = entities[place];

  function onKeyDown(event: KeyboardEvent): void {
    const jumps: Record<string, number> = { Home: -place, End: entities.length, ArrowUp: -1, ArrowDown: 1 };
    const step = jumps[event.key] ?? stepOf(event.key, marked.current!);
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    marked
      .current!.querySelectorAll("mark")
      [Math.max(0, Math.min(entities.length - 1, place + step))]?.focus();
  }

  return (
    <div id="results">
      <section class="card marked" ref={marked} dir="auto" aria-label="Marked text" onKeyDown={onKeyDown}>
        <MarkedText
          text={text}
          entities={entities}
          types={types}
          markProps={({ group }, index) => ({
            tabIndex: index === place ? 0 : -1,
            "aria-current": index === place || undefined,
            "data-grouped": (index !== place && group !== undefined && group === chosen!.group) || undefined,
            onFocus: () => setPlace(index),
          })}
        />
      </section>
      {chosen && (
        <section class="card" id="details" aria-label="Chosen entity" aria-live="polite">
          {/* A new element for each entity starts at its top. */}
          <EntityDetails key={place} entity={chosen} types={types} />
        </section>
      )}
    </div>
  );
}
