import type { Score } from "@nomen/metrics";
import type { VNode } from "preact";
import { Bar, colourOf, percent, RunName, type RunsProps, Section, whole } from "./parts.js";

function Row({ name, scores, runs }: RunsProps & { name: string; scores: (Score | undefined)[] }): VNode {
  return (
    <tr>
      <th scope="row">
        <bdi>{name}</bdi>
      </th>
      <td class="muted">{whole(scores.find(Boolean)!.gold)}</td>
      {scores.map((score, i) => (
        <>
          <td class="muted spare">{score && percent(score.precision)}</td>
          <td class="muted spare">{score && percent(score.recall)}</td>
          <td class={`f1 ${colourOf(runs[i]!)}`}>
            {score && <Bar share={score.f1} />}
            <span>{score ? percent(score.f1) : "–"}</span>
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
      note="A prediction is right when both its span and its type are. The commonest types come first."
    >
      <div class="card scrolls">
        <table class="scores" style={{ "--runs": String(runs.length) }}>
          <thead>
            <tr>
              <td colSpan={2} />
              {runs.map((run) => (
                <>
                  <td class="spare" colSpan={2} />
                  <th class="start">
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
                  <th class="start">F1</th>
                </>
              ))}
            </tr>
          </thead>
          <tbody>
            {types.map((type) => (
              <Row name={type} runs={runs} scores={byType.map((each) => each.get(type))} />
            ))}
          </tbody>
          <tfoot>
            <Row name="All types" runs={runs} scores={runs.map(({ scores }) => scores)} />
          </tfoot>
        </table>
      </div>
    </Section>
  );
}
