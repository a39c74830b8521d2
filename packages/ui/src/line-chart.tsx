import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import type { VNode } from "preact";

interface Point {
  x: number;
  y: number;
  hint: string;
  radius?: number;
  /** The lowest and highest y, drawn as a band. All of a series' points have one, or none has. */
  interval?: [number, number];
}

export interface Series {
  name: string;
  /** The class that gives it its colour. */
  colour: string;
  points: Point[];
}

interface ChartProps {
  title: string;
  xLabel: string;
  series: readonly Series[];
  /** Both axes run from 0 to 100, and the line on which they are equal is drawn. */
  isSquare?: boolean;
  width?: number;
}

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 12, 12, 38];

export function LineChart({
  title,
  xLabel,
  series,
  isSquare,
  width = isSquare ? 340 : 220,
}: ChartProps): VNode {
  const height = isSquare ? 300 : 175;
  const points = series.flatMap((each) => each.points);
  const extent = (values: number[]): number[] =>
    isSquare ? [0, 100] : [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const x = scaleLinear(extent(points.map((point) => point.x)), [LEFT, width - RIGHT]);
  const y = scaleLinear(extent([0, ...points.map((point) => point.interval?.[1] ?? point.y)]), [
    height - BOTTOM,
    TOP,
  ]).nice(4);
  const trace = line<Point>(
    (point) => x(point.x),
    (point) => y(point.y),
  ).digits(1);
  const band = area<Point>(
    (point) => x(point.x),
    (point) => y(point.interval![0]),
    (point) => y(point.interval![1]),
  ).digits(1);

  return (
    <svg class="chart" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={title}>
      {y.ticks(4).map((tick) => (
        <g transform={`translate(0 ${y(tick).toFixed(1)})`}>
          <line class="grid" x1={LEFT} x2={width - RIGHT} />
          <text x={LEFT - 7} dy="0.32em" text-anchor="end">
            {y.tickFormat(4, "~f")(tick)}
          </text>
        </g>
      ))}
      {x
        .ticks(5)
        .filter(Number.isInteger)
        .map((tick) => (
          <text x={x(tick).toFixed(1)} y={height - BOTTOM + 17} text-anchor="middle">
            {tick}
          </text>
        ))}
      <text x={(LEFT + width - RIGHT) / 2} y={height - 4} text-anchor="middle">
        {xLabel}
      </text>
      {isSquare && <line class="ideal" x1={x(0)} y1={y(0)} x2={x(100)} y2={y(100)} />}
      {series.map(({ name, colour, points }) => (
        <g class={`series ${colour}`}>
          {points[0]?.interval && <path class="interval" d={band(points) ?? ""} />}
          <path d={trace(points) ?? ""} />
          {points.map((point) => (
            <circle
              cx={x(point.x).toFixed(1)}
              cy={y(point.y).toFixed(1)}
              r={(point.radius ?? 2.5).toFixed(1)}
            >
              <title>{`${name}: ${point.hint}`}</title>
            </circle>
          ))}
        </g>
      ))}
    </svg>
  );
}
