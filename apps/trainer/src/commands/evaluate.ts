import { type Document, InputError } from "@nomen/core";
import { type Format, readLabelledDocuments } from "@nomen/datasets";
import { checkTypes } from "@nomen/datasets/internal";
import {
  analyseErrors,
  type ErrorKind,
  type LinkScores,
  type Scores,
  scoreCalibration,
  scoreEntities,
  scoreLinks,
} from "@nomen/metrics";
import type { PipelineOptions } from "@nomen/pipeline";
import { annotateGold, typesOf } from "../annotate-gold.js";
import { checkOneStdin } from "../check-inputs.js";
import { type Context, readOptions } from "../context.js";
import { type LinkingFlags, openModels } from "../open-models.js";
import { print, printJson } from "../output.js";
import { errorTable, scoreTable } from "../score-table.js";
import { percent } from "./link-score-table.js";

interface EvaluateFlags extends LinkingFlags {
  gold: string;
  model?: string;
  predicted?: string;
  strict?: boolean;
  skipUnknown?: boolean;
  format?: Format;
  device?: string;
  threads?: number;
  precision?: 8 | 32;
  json?: boolean;
}

interface EntityResults extends Scores {
  rule: "strict" | "conlleval";
  errors: Record<ErrorKind, number>;
  wrongTypeShare: number;
  calibrationError?: number;
}

export async function evaluate(flags: EvaluateFlags, context: Context): Promise<void> {
  const { gold: goldFile, model, predicted, strict, skipUnknown, format, json, ...settings } = flags;
  if (model === undefined && predicted === undefined) {
    throw new InputError("BAD_USAGE", "say what to score: --model or --predicted");
  }
  checkOneStdin([goldFile, predicted]);
  const read = (file: string, as?: Format): Promise<Document[]> =>
    readLabelledDocuments(file, { ...readOptions(context, as), strict, requireTypes: false });

  const gold = await read(goldFile, format);
  const saved = predicted === undefined ? undefined : await read(predicted);
  const areLinksScored = hasLinks(gold) && (saved ? hasLinks(saved) : settings.kb !== undefined);
  if (!areLinksScored) checkTypes([...gold, ...(saved ?? [])]);
  if (!areLinksScored && settings.kb !== undefined)
    context.status.warn(`${goldFile} has no links, so only entities are scored`);
  if (areLinksScored && settings.kb !== undefined) await checkGold(gold, settings.kb, flags, context);
  const found = saved ?? (await runModel({ model: model!, ...settings }, gold, context));
  context.status.summariseWarnings();

  // Linking data may have no types, and then only its links can be scored.
  const entities = typesOf(gold).includes("") ? undefined : judgeEntities(gold, found, strict);
  const links = areLinksScored ? scoreLinks(gold, found) : undefined;
  if (json) return printJson({ ...entities, links });
  if (entities) await print(describeEntities(entities));
  if (links) await print(describeLinks(links));
}

function judgeEntities(gold: Document[], found: Document[], strict: boolean | undefined): EntityResults {
  const { counts: errors, wrongTypeShare } = analyseErrors(gold, found);
  const calibrationError = scoreCalibration(gold, found)?.error;
  const rule = strict ? "strict" : "conlleval";
  return { ...scoreEntities(gold, found), rule, errors, wrongTypeShare, calibrationError };
}

function describeEntities({ rule, errors, calibrationError, ...scores }: EntityResults): string {
  const note = `Exact span and type; tags are read by the ${rule} rule.\n`;
  const calibration =
    calibrationError === undefined
      ? ""
      : `Calibration error: confidence is ${percent(calibrationError)} points from precision, on average.\n`;
  return `${scoreTable("Type", scores)}${note}${errorTable(errors)}${calibration}`;
}

/** Only a command that links loads the knowledge package. */
async function checkGold(
  gold: Document[],
  kb: string,
  flags: EvaluateFlags,
  context: Context,
): Promise<void> {
  const { openKnowledgeBase } = await import("@nomen/knowledge");
  const { keepKnownLinks } = await import("../known-links.js");
  const knowledgeBase = openKnowledgeBase(kb);
  try {
    keepKnownLinks(gold, knowledgeBase, flags, context);
  } finally {
    knowledgeBase.close();
  }
}

async function runModel(
  settings: PipelineOptions,
  gold: readonly Document[],
  context: Context,
): Promise<Document[]> {
  const annotator = await openModels(settings, context);
  try {
    return await annotateGold(annotator, gold, context);
  } finally {
    annotator.dispose();
  }
}

function hasLinks(documents: readonly Document[]): boolean {
  return documents.some(({ entities }) => entities?.some(({ link }) => link));
}

function describeLinks({
  strongMatch: { precision, recall, f1, gold, predicted },
  noEntry,
}: LinkScores): string {
  const scores = `precision ${percent(precision)}, recall ${percent(recall)}, F1 ${percent(f1)}`;
  const absent =
    noEntry.gold > 0
      ? `Mentions with no entry: ${noEntry.linked} of ${noEntry.gold} were wrongly linked.\n`
      : "";
  return `Links, by exact span and id: ${scores} (${gold} gold, ${predicted} found).\n${absent}`;
}
