import { counted, percent } from "@nomen/ui/internal";
import { symbol, symbolCircle, symbolCross, symbolDiamond, symbolSquare, symbolTriangle } from "d3-shape";
import type { VNode } from "preact";
import type { MappedEntity } from "../map-entities.js";
import { shorten } from "./excerpt.js";
import { colourOf, RunCard, type RunsProps, Section } from "./parts.js";

const [WIDTH, HEIGHT, MARGIN] = [480, 330, 8];
const COLOURS = 8;
const SHAPES = [symbolCircle, symbolTriangle, symbolSquare, symbolCross, symbolDiamond];

/** When the colours run out, they start again in another shape. */
function markOf(place: number, area: number): { colour: string; outline: string } {
  const shape = SHAPES[Math.floor(place / COLOURS) % SHAPES.length]!;
  return { colour: colourOf({ place: place % COLOURS }), outline: symbol(shape, area).digits(1)()! };
}

function extentOf(map: readonly MappedEntity[], axis: 0 | 1): { middle: number; length: number } {
  const values = map.map(({ point }) => point[axis]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return { middle: (least + most) / 2, length: most - least || 1 };
}

function Scatter({ map, types }: { map: readonly MappedEntity[]; types: readonly string[] }): VNode {
  const [across, down] = [extentOf(map, 0), extentOf(map, 1)];
  // One scale for both axes, or neighbours would be pulled apart.
  const scale = Math.min((WIDTH - 2 * MARGIN) / across.length, (HEIGHT - 2 * MARGIN) / down.length);
  const x = (value: number): number => WIDTH / 2 + scale * (value - across.middle);
  const y = (value: number): number => HEIGHT / 2 + scale * (value - down.middle);
  return (
    <svg class="map" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="t-SNE of entity vectors">
      {types.map((type, place) => {
        const { colour, outline } = markOf(place, map.length > 300 ? 24 : 54);
        return (
          <g class={`${colour} type-${place}`}>
            {map
              .filter(({ entity }) => entity.type === type)
              .map(({ entity, point }) => (
                <path
                  d={outline}
                  transform={`translate(${x(point[0]).toFixed(1)} ${y(point[1]).toFixed(1)})`}
                >
                  <title>{`${shorten(entity.text)} (${type})`}</title>
                </path>
              ))}
          </g>
        );
      })}
    </svg>
  );
}

export function EntityMaps(props: RunsProps & { types: readonly string[] }): VNode | null {
  const runs = props.runs.filter(({ map }) => map);
  const entities = runs[0]?.map?.entities;
  if (!entities) return null;
  const types = props.types.filter((type) => entities.some(({ entity }) => entity.type === type));
  const note =
    `t-SNE of each run's vectors for ${counted(entities.length, "gold entity", "gold entities")}. Neighbours are alike; ` +
    "sizes and distances of clusters mean little. Point at a type to pick it out, or at a mark to read it.";
  const picking = types.map(
    (_, place) => `#vectors:has(.legend .type-${place}:hover) .map g:not(.type-${place}){opacity:.1}`,
  );

  return (
    <Section id="vectors" title="Entity vectors" note={note}>
      <style>{picking.join("")}</style>
      <p class="legend">
        {types.map((type, place) => {
          const { colour, outline } = markOf(place, 70);
          return (
            <span class={`${colour} type-${place}`}>
              <svg viewBox="-8 -8 16 16" aria-hidden="true">
                <path d={outline} />
              </svg>
              <bdi>{type}</bdi>
            </span>
          );
        })}
      </p>
      <div class="cards large maps">
        {runs.map((run) => (
          <RunCard run={run}>
            <Scatter map={run.map!.entities} types={types} />
            <p class="muted caption">
              <b>{`${percent(run.map!.agreement)}%`}</b> lie nearest to another name of their own type
            </p>
          </RunCard>
        ))}
      </div>
    </Section>
  );
}
