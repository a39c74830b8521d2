import type { Link, Span, TypedSpan } from "@nomen/core";
import type { ComponentChild, VNode } from "preact";

/** The style that colours an element of the class `typed`. Steps of the golden angle keep any number of hues apart. */
export function hueOf(type: string, types: readonly string[]): Record<string, string> {
  return type ? { "--hue": String(255 + 137.5 * types.indexOf(type)), "--chroma": "1" } : { "--chroma": "0" };
}

interface MarkedTextProps<Entity> {
  text: string;
  /** In order, each before those inside it. */
  entities: readonly Entity[];
  types: readonly string[];
  /** Further attributes of an entity's mark. */
  markProps?(entity: Entity, index: number): object;
  /** Draws a stretch in which no mark begins or ends. The default is its plain text. */
  drawText?(span: Span): ComponentChild;
}

/** The text with a mark for each entity, nested as they are. The style sheet draws labels, so a copy is the text alone. */
export function MarkedText<Entity extends TypedSpan & { link?: Pick<Link, "id"> }>({
  text,
  entities,
  types,
  markProps,
  drawText = ({ start, end }) => text.slice(start, end),
}: MarkedTextProps<Entity>): VNode {
  let next = 0;
  const draw = ({ start, end }: Span): ComponentChild[] => {
    const children: ComponentChild[] = [];
    let shown = start;
    while (next < entities.length && entities[next]!.start < end) {
      const index = next++;
      const entity = entities[index]!;
      children.push(
        drawText({ start: shown, end: entity.start }),
        <mark
          class={entity.link?.id ? "typed linked" : "typed"}
          style={hueOf(entity.type, types)}
          data-type={entity.type || undefined}
          {...markProps?.(entity, index)}
        >
          {draw(entity)}
        </mark>,
      );
      shown = entity.end;
    }
    return [...children, drawText({ start: shown, end })];
  };
  return <>{draw({ start: 0, end: text.length })}</>;
}
