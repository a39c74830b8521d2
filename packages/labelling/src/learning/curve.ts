import { createRandom } from "@nomen/core";
import { type Score, scoreEntities } from "@nomen/metrics";
import type { Labelled, Project, Round } from "../project/project.js";
import type { CurvePoint } from "../views.js";

/** With fewer, resampling would give a narrow interval for want of variety. */
const LEAST_SENTENCES = 5;
const RESAMPLES = 400;
const TAIL = 0.025;

/** Each round's F1 on the held-out sentences that it read and that are labelled by now, with a 95% interval. */
export function createCurve(project: Project): () => CurvePoint[] {
  // Most answers change no point, and none changes the old ones for long.
  const known = new WeakMap<Round, { key: string; point: CurvePoint | undefined }>();
  return () => {
    const heldOut = project.labelled("held-out");
    return project.rounds.flatMap((round) => {
      const scored = heldOut.filter(({ id }) => id in round.predictions);
      const key = scored.map(({ revision }) => revision).join();
      if (known.get(round)?.key !== key) known.set(round, { key, point: scoreRound(project, round, scored) });
      return known.get(round)!.point ?? [];
    });
  };
}

function scoreRound(
  project: Project,
  { labels, predictions }: Round,
  scored: readonly Labelled[],
): CurvePoint | undefined {
  const scores = scored.map((sentence) =>
    scoreEntities(
      [project.toDocument(sentence)],
      [{ text: sentence.text, entities: predictions[sentence.id]! }],
    ),
  );
  if (scores.length < LEAST_SENTENCES || scores.every(({ gold }) => gold === 0)) return undefined;
  // Whole sentences are drawn, since the entities of one are right or wrong together.
  const random = createRandom(0);
  const draws = Float64Array.from({ length: RESAMPLES }, () =>
    f1Of(scores.map(() => random.pick(scores))),
  ).sort();
  const outside = RESAMPLES * TAIL;
  return {
    labels,
    scored: scores.length,
    f1: f1Of(scores),
    interval: [draws[outside]!, draws.at(-1 - outside)!],
  };
}

function f1Of(scores: readonly Score[]): number {
  let [correct, all] = [0, 0];
  for (const score of scores) {
    correct += score.correct;
    all += score.gold + score.predicted;
  }
  return all === 0 ? 0 : (2 * correct) / all;
}
