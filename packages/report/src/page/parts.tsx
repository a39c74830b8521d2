import { percent } from "@nomen/ui/internal";
import type { ComponentChildren, VNode } from "preact";
import type { AnalysedRun } from "../analyse-run.js";

export interface RunsProps {
  runs: readonly AnalysedRun[];
}

/** The class that gives an element, and all within it, the run's colour. */
export const colourOf = ({ place }: Pick<AnalysedRun, "place">): string => `colour-${place}`;

export function Section(props: {
  id: string;
  title: string;
  note: string;
  children: ComponentChildren;
}): VNode {
  return (
    <section id={props.id}>
      <h2>{props.title}</h2>
      <p class="note">{props.note}</p>
      {props.children}
    </section>
  );
}

export function RunName({ run }: { run: AnalysedRun }): VNode {
  return <bdi class={`run ${colourOf(run)}`}>{run.name}</bdi>;
}

export function RunCard({ run, children }: { run: AnalysedRun; children: ComponentChildren }): VNode {
  return (
    <div class={`card ${colourOf(run)}`}>
      <h3>
        <RunName run={run} />
      </h3>
      {children}
    </div>
  );
}

export function RunLegend({ runs }: RunsProps): VNode {
  return (
    <p class="legend">
      {runs.map((run) => (
        <RunName run={run} />
      ))}
    </p>
  );
}

/** A box that may scroll, which the keyboard must be able to reach. */
export function Scrolls(props: { label: string; class?: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
    // biome-ignore lint/a11y/useSemanticElements: it groups no controls
    <div class={`scrolls ${props.class ?? ""}`} role="group" aria-label={props.label} tabIndex={0}>
      {props.children}
    </div>
  );
}

export function Bar({ share }: { share: number }): VNode {
  return (
    <span class="bar">
      <span style={{ width: `${percent(share)}%` }} />
    </span>
  );
}
