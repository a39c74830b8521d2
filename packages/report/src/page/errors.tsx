import type { Document, Mention } from "@nomen/core";
import type { EntityError, ErrorKind } from "@nomen/metrics";
import { ERROR_NAMES } from "@nomen/metrics";
import { percent, whole } from "@nomen/ui/internal";
import type { VNode } from "preact";
import type { AnalysedRun } from "../analyse-run.js";
import { excerpt, shorten } from "./excerpt.js";
import { Bar, RunCard, type RunsProps, Scrolls, Section } from "./parts.js";

const KINDS = Object.keys(ERROR_NAMES) as ErrorKind[];
const NOTE =
  "Each error counts once. A wrong type has the right span, a wrong edge overlaps a gold entity, and the rest are " +
  "missed or spurious. The most confident come first. An error is listed under its gold type and its predicted one.";

/** The class of what is shown while a type is chosen. The page has no script, so its style sheet does the filtering. */
type ClassOf = (type: string) => string;

function typesOf({ gold, predicted }: EntityError): string[] {
  return [...new Set([gold, predicted].flatMap((entity) => entity?.type ?? []))];
}

function countByType(errors: readonly EntityError[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const type of errors.flatMap(typesOf)) counts.set(type, (counts.get(type) ?? 0) + 1);
  return counts;
}

function Verdict({ side, entity }: { side: "gold" | "predicted"; entity: Mention }): VNode {
  const { text, type, confidence } = entity;
  return (
    <span title={shorten(text)}>
      <span class={side}>{side}</span> <bdi class="type">{type}</bdi>
      {side === "predicted" && confidence !== undefined && ` ${confidence.toFixed(2)}`}
    </span>
  );
}

function Example(props: { error: EntityError; document: Document; classOf: ClassOf }): VNode {
  const { error, document, classOf } = props;
  const { gold, predicted } = error;
  return (
    <li class={typesOf(error).map(classOf).join(" ")}>
      <p dir="auto">
        {excerpt(document, gold, predicted).map(({ text, isGold, isPredicted }) => {
          const sides = `${isGold ? "gold" : ""} ${isPredicted ? "predicted" : ""}`.trim();
          return sides ? <mark class={sides}>{text}</mark> : text;
        })}
      </p>
      <p class="verdict">
        {gold && <Verdict side="gold" entity={gold} />}
        {predicted && <Verdict side="predicted" entity={predicted} />}
        {document.id !== undefined && <bdi>{shorten(document.id)}</bdi>}
      </p>
    </li>
  );
}

interface RunErrorsProps {
  run: AnalysedRun;
  gold: readonly Document[];
  /** The count that fills a bar. */
  most: number;
  classOf: ClassOf;
}

function RunErrors({ run, gold, most, classOf }: RunErrorsProps): VNode {
  const { errors, counts } = run.analysis;
  const firstKind = KINDS.find((kind) => counts[kind] > 0);
  const totals = countByType(errors);
  const tally = (name: string, count: number, total: number): VNode => (
    <span class={`tally ${name}`}>
      <Bar share={count / most} />
      <b>{whole(count)}</b>
      <span class="muted">{`${percent(count / (total || 1))}%`}</span>
    </span>
  );
  return (
    <RunCard run={run}>
      {KINDS.map((kind) => {
        const ofKind = errors
          .filter((error) => error.kind === kind)
          .sort((left, right) => (right.predicted?.confidence ?? 0) - (left.predicted?.confidence ?? 0));
        const byType = [...countByType(ofKind)];
        // What stands for no errors is hidden by the types that have some.
        const unless = ["if-none", ...byType.map(([type]) => `un${classOf(type)}`)].join(" ");
        return (
          <details class="kind" open={kind === firstKind}>
            <summary>
              <span>{ERROR_NAMES[kind]}</span>
              {tally("of-all", ofKind.length, errors.length)}
              {byType.map(([type, count]) => tally(classOf(type), count, totals.get(type)!))}
              {tally(unless, 0, 0)}
            </summary>
            <Scrolls class="examples" label={`Examples: ${ERROR_NAMES[kind]}`}>
              <ul>
                {ofKind.map((error) => (
                  <Example error={error} document={gold[error.document]!} classOf={classOf} />
                ))}
                <li class={ofKind.length > 0 ? `muted ${unless}` : "muted of-all if-none"}>None.</li>
              </ul>
            </Scrolls>
          </details>
        );
      })}
    </RunCard>
  );
}

export function Errors(props: RunsProps & { gold: readonly Document[]; types: readonly string[] }): VNode {
  const { runs, gold } = props;
  const most = Math.max(1, ...runs.flatMap(({ analysis }) => Object.values(analysis.counts)));
  const counts = countByType(runs.flatMap(({ analysis }) => analysis.errors));
  const types = props.types.filter((type) => counts.has(type));
  const classOf: ClassOf = (type) => `of-${types.indexOf(type)}`;
  const filters = types.map(classOf).map((name) => {
    const chosen = `#errors:has(#${name}:checked)`;
    return `${chosen} .${name}{display:var(--shown)}${chosen} .un${name}{display:none}`;
  });
  return (
    <Section id="errors" title="Errors" note={NOTE}>
      <style>{filters.join("")}</style>
      <fieldset class="filter">
        <legend class="spoken">Show the errors of</legend>
        <label>
          <input type="radio" name="type" id="of-all" checked />
          All types
        </label>
        {types.map((type) => (
          <label>
            <input type="radio" name="type" id={classOf(type)} />
            <bdi>{type}</bdi>{" "}
            {runs.some(({ worstType }) => worstType?.type === type) && <span class="lowest">worst</span>}
          </label>
        ))}
      </fieldset>
      <div class="cards large">
        {runs.map((run) => (
          <RunErrors run={run} gold={gold} most={most} classOf={classOf} />
        ))}
      </div>
    </Section>
  );
}
