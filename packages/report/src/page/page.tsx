import type { Document } from "@nomen/core";
import { counted } from "@nomen/ui/internal";
import type { VNode } from "preact";
import { Confusions } from "./confusions.js";
import { Curves } from "./curves.js";
import { EntityMaps } from "./entity-maps.js";
import { Errors } from "./errors.js";
import { Overview } from "./overview.js";
import type { RunsProps } from "./parts.js";
import { Reliability } from "./reliability.js";
import { TypeScores } from "./type-scores.js";

interface PageProps extends RunsProps {
  title: string;
  gold: readonly Document[];
  style: string;
}

/** The browser itself then refuses any script, and any request. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

export function Page({ title, gold, runs, style }: PageProps): VNode {
  const goldCounts = new Map(
    runs.flatMap(({ scores }) => Object.entries(scores.byType).map(([type, score]) => [type, score.gold])),
  );
  const types = [...goldCounts.keys()].sort((left, right) => goldCounts.get(right)! - goldCounts.get(left)!);
  const facts = [
    counted(runs.length, "run"),
    counted(gold.length, "document"),
    counted(runs[0]!.scores.gold, "gold entity", "gold entities"),
    counted([...goldCounts.values()].filter(Boolean).length, "type"),
  ];
  const partial = gold.filter(({ labelledTypes }) => labelledTypes).length;
  if (partial > 0) facts.push(`${counted(partial, "document")} labelled and scored for some types only`);

  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>
        <header>
          <p class="brand">Nomen</p>
          <h1>{title}</h1>
          <p class="note">{facts.join(" · ")}</p>
        </header>
        <main>
          <Overview runs={runs} />
          <EntityMaps runs={runs} types={types} />
          <Curves runs={runs} />
          <TypeScores runs={runs} types={types} />
          <Confusions runs={runs} types={types} />
          <Errors runs={runs} gold={gold} types={types} />
          <Reliability runs={runs} />
        </main>
      </body>
    </html>
  );
}
