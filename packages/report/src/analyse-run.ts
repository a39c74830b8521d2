import type { Document } from "@nomen/core";
import {
  analyseErrors,
  type Calibration,
  type ErrorAnalysis,
  type InnerScore,
  type Score,
  type Scores,
  scoreCalibration,
  scoreEntities,
  scoreInnerEntities,
} from "@nomen/metrics";
import type { EntityMap } from "./map-entities.js";
import type { ReportRun } from "./report-run.js";

/** All that the page shows of a run. */
export interface AnalysedRun extends ReportRun {
  /** Among the runs. It decides the colour. */
  place: number;
  scores: Scores;
  worstType: (Score & { type: string }) | undefined;
  inner: InnerScore | undefined;
  analysis: ErrorAnalysis;
  calibration: Calibration | undefined;
  map?: EntityMap;
}

export function analyseRun(gold: readonly Document[], run: ReportRun, place: number): AnalysedRun {
  const scores = scoreEntities(gold, run.predicted);
  return {
    ...run,
    place,
    scores,
    worstType: findWorstType(scores),
    inner: scoreInnerEntities(gold, run.predicted),
    analysis: analyseErrors(gold, run.predicted),
    calibration: scoreCalibration(gold, run.predicted),
  };
}

/** With fewer gold entities, a type's F1 is mostly luck. */
const ENOUGH_GOLD = 10;

/** The type with the lowest F1, among those with enough gold entities if at least two have. */
function findWorstType({ byType }: Scores): AnalysedRun["worstType"] {
  const all = Object.entries(byType).flatMap(([type, score]) => (score.gold > 0 ? { ...score, type } : []));
  const common = all.filter(({ gold }) => gold >= ENOUGH_GOLD);
  const [worst] = (common.length > 1 ? common : all).sort((a, b) => a.f1 - b.f1 || b.gold - a.gold);
  return all.length > 1 && worst!.f1 < 1 ? worst : undefined;
}
