import { counted, LineChart, percent, type Series, whole } from "@nomen/ui/internal";
import type { VNode } from "preact";
import type { AnalysedRun } from "../analyse-run.js";
import { colourOf, RunLegend, RunName, type RunsProps, Scrolls, Section } from "./parts.js";

const TITLE = "Precision, by confidence";
const NOTE =
  "Predictions in ten bins of confidence; a larger dot holds more. Below the dashed line a run is too sure of itself. " +
  "The calibration error is the mean distance from that line.";

function seriesOf(run: AnalysedRun): Series {
  const points = run.calibration!.bins.map(({ confidence, precision, predicted }) => ({
    x: 100 * confidence,
    y: 100 * precision,
    radius: 2 + 8 * Math.sqrt(predicted / run.scores.predicted),
    hint: `${percent(precision)}% right of ${counted(predicted, "prediction")}, at a confidence of ${percent(confidence)}%`,
  }));
  return { name: run.name, colour: colourOf(run), points };
}

function Bins({ runs }: RunsProps): VNode {
  const all = runs.flatMap(({ calibration }) => calibration!.bins);
  const ranges = [...new Map(all.map(({ from, to }) => [from, to]))].sort(([left], [right]) => right - left);
  return (
    <table>
      <thead>
        <tr>
          <td />
          {runs.map((run) => (
            <th class="over" colSpan={2}>
              <RunName run={run} />
            </th>
          ))}
        </tr>
        <tr>
          <th>Confidence</th>
          {runs.map(() => (
            <>
              <th>Found</th>
              <th>Precision</th>
            </>
          ))}
        </tr>
      </thead>
      <tbody>
        {ranges.map(([from, to]) => (
          <tr>
            <th scope="row">{`${Math.round(100 * from)} to ${Math.round(100 * to)}`}</th>
            {runs.map(({ calibration }) => {
              const bin = calibration!.bins.find((each) => each.from === from);
              return (
                <>
                  <td class="muted">{whole(bin?.predicted ?? 0)}</td>
                  <td>{bin ? percent(bin.precision) : "–"}</td>
                </>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Reliability(props: RunsProps): VNode | null {
  const runs = props.runs.filter(({ calibration }) => calibration);
  if (runs.length === 0) return null;
  return (
    <Section id="calibration" title="Calibration" note={NOTE}>
      <RunLegend runs={runs} />
      <div class="aside">
        <div class="card">
          <h3>{TITLE}</h3>
          <LineChart title={TITLE} xLabel="Confidence" series={runs.map(seriesOf)} isSquare />
        </div>
        <Scrolls class="card" label="Bins of confidence">
          <Bins runs={runs} />
        </Scrolls>
      </div>
    </Section>
  );
}
