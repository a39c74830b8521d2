import { counted, percent } from "@nomen/ui/internal";
import type { VNode } from "preact";
import type { AnalysedRun } from "../analyse-run.js";
import { RunCard, RunName, type RunsProps, Scrolls } from "./parts.js";

function Figures({ run, first }: { run: AnalysedRun; first: AnalysedRun }): VNode {
  const { scores, inner, analysis, calibration, worstType } = run;
  // Of the figures as shown, so that they add up.
  const gain = (Number(percent(scores.f1)) - Number(percent(first.scores.f1))) / 100;
  const figures = {
    Precision: scores.precision,
    Recall: scores.recall,
    ...(inner && { "Recall of inner entities": inner.recall }),
    "Wrong types, % of errors": analysis.wrongTypeShare,
    "Calibration error": calibration?.error,
  };
  return (
    <RunCard run={run}>
      <p class="headline">
        <strong>{percent(scores.f1)}</strong> F1
        {run !== first && (
          <span class="gain">{`${gain < 0 ? "−" : "+"}${percent(Math.abs(gain))} on the first run`}</span>
        )}
      </p>
      <dl>
        {Object.entries(figures).map(([name, share]) => (
          <div>
            <dt>{name}</dt>
            <dd>{share === undefined ? "–" : percent(share)}</dd>
          </div>
        ))}
      </dl>
      {worstType && (
        <p class="note worst">
          {"The worst type is "}
          <bdi class="type">{worstType.type}</bdi>
          {`, with F1 ${percent(worstType.f1)} on ${counted(worstType.gold, "gold entity", "gold entities")}.`}
        </p>
      )}
    </RunCard>
  );
}

/** `{ mocl: { weight: 1 } }` gives `mocl` as true and `mocl.weight` as 1. */
function flatten(settings: object, prefix = ""): [name: string, value: string][] {
  return Object.entries(settings).flatMap(([key, value]): [string, string][] => {
    if (typeof value !== "object" || value === null || Array.isArray(value))
      return [[prefix + key, String(value)]];
    const within = flatten(value, `${prefix}${key}.`);
    return within.length > 0 ? [[prefix + key, "true"], ...within] : [];
  });
}

function Settings({ runs }: RunsProps): VNode {
  const values = runs.map(({ settings = {} }) => new Map(flatten(settings)));
  const names = [...new Set(values.flatMap((each) => [...each.keys()]))];
  const differing = names.filter((name) => new Set(values.map((each) => each.get(name))).size > 1);
  const outermost = new Set(differing.map((name) => name.split(".")[0]));
  return (
    <details class="card" id="settings">
      <summary>
        {differing.length > 0 ? `Settings, which differ in ${[...outermost].join(", ")}` : "Settings"}
      </summary>
      <Scrolls label="Settings">
        <table class="settings">
          <thead>
            <tr>
              <th>Setting</th>
              {runs.map((run) => (
                <th>
                  <RunName run={run} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...new Set([...differing, ...names])].map((name) => (
              <tr class={differing.includes(name) ? "stressed" : undefined}>
                <th scope="row">{name}</th>
                {values.map((each) => (
                  <td>{each.get(name) ?? "–"}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolls>
    </details>
  );
}

export function Overview({ runs }: RunsProps): VNode {
  const described = runs.filter(({ settings }) => settings);
  return (
    <section id="overview">
      <h2 class="spoken">Overview</h2>
      <div class="cards">
        {runs.map((run) => (
          <Figures run={run} first={runs[0]!} />
        ))}
      </div>
      {described.length > 0 && <Settings runs={described} />}
    </section>
  );
}
