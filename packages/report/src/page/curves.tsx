import { LineChart, type Series } from "@nomen/ui/internal";
import type { VNode } from "preact";
import type { ReportEpoch } from "../report-run.js";
import { colourOf, RunLegend, type RunsProps, Section } from "./parts.js";

type Measure = (epoch: ReportEpoch) => number | undefined;

function seriesOf(runs: RunsProps["runs"], measure: Measure): Series[] {
  const all = runs.map((run) => ({
    name: run.name,
    colour: colourOf(run),
    points: (run.history ?? []).flatMap((record) => {
      const [x, y] = [record?.epoch, record ? measure(record) : undefined];
      // A history comes from a file, in which JSON has made null of what was not a number.
      if (!Number.isFinite(x) || !Number.isFinite(y)) return [];
      return [{ x, y: y!, hint: `${y!.toPrecision(3)} after epoch ${x}` }];
    }),
  }));
  return all.filter(({ points }) => points.length > 0);
}

export function Curves({ runs }: RunsProps): VNode | null {
  const terms = new Set(
    runs.flatMap(({ history = [] }) => history.flatMap((record) => Object.keys(record?.losses ?? {}))),
  );
  const measures: [string, Measure][] = [
    ["Dev F1", ({ devF1 }) => (typeof devF1 === "number" ? 100 * devF1 : undefined)],
    ...[...terms].map((term): [string, Measure] => [
      term === "loss" ? "Whole loss" : `Loss: ${term}`,
      ({ losses }) => losses?.[term],
    ]),
  ];
  const charts = measures
    .map(([title, measure]) => ({ title, series: seriesOf(runs, measure) }))
    .filter(({ series }) => series.length > 0);
  if (charts.length === 0) return null;

  const hasSourceEpoch = charts.some(({ series }) => series.some(({ points }) => points[0]!.x === 0));
  const note = `Each loss is the mean over an epoch's steps.${hasSourceEpoch ? " Epoch 0 is training on the source alone." : ""}`;
  const drawn = runs.filter((run) =>
    charts.some(({ series }) => series.some((each) => each.colour === colourOf(run))),
  );
  return (
    <Section id="curves" title="Learning curves" note={note}>
      <RunLegend runs={drawn} />
      <div class="cards small">
        {charts.map(({ title, series }) => (
          <div class="card">
            <h3>{title}</h3>
            <LineChart title={title} xLabel="Epoch" series={series} />
          </div>
        ))}
      </div>
    </Section>
  );
}
