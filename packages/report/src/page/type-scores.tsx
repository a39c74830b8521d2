import type { Score } from "@nomen/metrics";
import { percent, whole } from "@nomen/ui/internal";
import type { VNode } from "preact";
import { Bar, colourOf, RunName, type RunsProps, Scrolls, Section } from "./parts.js";

/** Without a type, it is the row of all types. */
function Row({ type, scores, runs }: RunsProps & { type?: string; scores: (Score | undefined)[] }): VNode {
  const isWorst = runs.map(({ worstType }) => type !== undefined && worstType?.type === type);
  return (
    <tr>
      <th scope="row">
        <bdi>{type ?? "All types"}</bdi>
      </th>
      <td class="muted">{whole(scores.find(Boolean)!.gold)}</td>
      {scores.map((score, i) => (
        <>
          <td class="muted spare">{score && percent(score.precision)}</td>
          <td class="muted spare">{score && percent(score.recall)}</td>
          <td class={`f1 ${colourOf(runs[i]!)}`}>
            {score && <Bar share={score.f1} />}
            <span class={isWorst[i] ? "lowest" : undefined}>{score ? percent(score.f1) : "–"}</span>
          </td>
        </>
      ))}
    </tr>
  );
}

export function TypeScores({ runs, types }: RunsProps & { types: readonly string[] }): VNode {
  const byType = runs.map(({ scores }) => new Map(Object.entries(scores.byType)));
  return (
    <Section
      id="types"
      title="Scores by type"
      note="A prediction is right when both its span and its type are. The commonest types come first, and ▼ marks each run's worst."
    >
      <Scrolls class="card" label="Scores by type">
        <table class="scores" style={{ "--runs": String(runs.length) }}>
          <thead>
            <tr>
              <td colSpan={2} />
              {runs.map((run) => (
                // A narrow window shows F1 alone, and CSS cannot change how many columns a heading spans.
                <>
                  <th class="over spare" colSpan={3}>
                    <RunName run={run} />
                  </th>
                  <th class="over narrow">
                    <RunName run={run} />
                  </th>
                </>
              ))}
            </tr>
            <tr>
              <th>Type</th>
              <th>Gold</th>
              {runs.map(() => (
                <>
                  <th class="spare">Precision</th>
                  <th class="spare">Recall</th>
                  <th>F1</th>
                </>
              ))}
            </tr>
          </thead>
          <tbody>
            {types.map((type) => (
              <Row type={type} runs={runs} scores={byType.map((each) => each.get(type))} />
            ))}
          </tbody>
          <tfoot>
            <Row runs={runs} scores={runs.map(({ scores }) => scores)} />
          </tfoot>
        </table>
      </Scrolls>
    </Section>
  );
}
