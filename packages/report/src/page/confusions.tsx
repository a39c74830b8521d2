import type { Confusion } from "@nomen/metrics";
import type { VNode } from "preact";
import { RunCard, type RunsProps, Scrolls, Section } from "./parts.js";

const MOST_TYPES = 30;
const NONE = "no such span";

function Matrix({ confusion, types }: { confusion: Confusion; types: readonly string[] }): VNode {
  const { counts } = confusion;
  const none = confusion.types.length;
  // Runs share their axes, so a type that only another run predicts has no place here.
  const axis = [
    ...types.map((name) => ({ name, place: confusion.types.indexOf(name) })),
    { name: NONE, place: none },
  ];
  const heading = ({ name, place }: (typeof axis)[number]): VNode => (
    <bdi class={place === none ? "none" : undefined}>{name}</bdi>
  );

  return (
    <Scrolls label="Confusion matrix">
      <table class="matrix">
        <thead>
          <tr>
            <td />
            {axis.map((column) => (
              <th scope="col">{heading(column)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {axis.map((row) => {
            const cells = counts[row.place] ?? [];
            const total = cells.reduce((sum, count) => sum + count, 0);
            return (
              <tr>
                <th scope="row">{heading(row)}</th>
                {axis.map((column) => {
                  const count = cells[column.place];
                  if (!count) return <td />;
                  return (
                    <td
                      class={row === column ? "right" : "wrong"}
                      style={{ "--share": (count / total).toFixed(2) }}
                      title={`${row.name} as ${column.name}`}
                    >
                      {count}
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scrolls>
  );
}

export function Confusions({ runs, types }: RunsProps & { types: readonly string[] }): VNode {
  const limit = types.length > MOST_TYPES ? ` Only the ${MOST_TYPES} commonest types are shown.` : "";
  const note = `Rows are gold types and columns predicted ones, for spans that match exactly. The shade is the share of the row.${limit}`;
  return (
    <Section id="confusion" title="Confusion" note={note}>
      <div class={types.length > 14 ? "stack" : "cards large"}>
        {runs.map((run) => (
          <RunCard run={run}>
            <Matrix confusion={run.analysis.confusion} types={types.slice(0, MOST_TYPES)} />
          </RunCard>
        ))}
      </div>
    </Section>
  );
}
