import { type Document, InputError } from "@nomen/core";
import { checkTypes, readLabelledDocuments } from "@nomen/datasets";
import {
  analyseErrors,
  type ErrorKind,
  type InnerScore,
  type LinkScores,
  type Scores,
  scoreCalibration,
  scoreEntities,
  scoreInnerEntities,
  scoreLinks,
} from "@nomen/metrics";
import { type Command, Option } from "commander";
import type { Context } from "../context.js";
import { annotateGold, typesOf } from "../models/annotate-gold.js";
import { withPipeline } from "../models/open-pipeline.js";
import { addSharedOptions, baseOption, precisionOption } from "../options/compute.js";
import { FILES_HELP, type InputFlags, readOptions, withInput } from "../options/input.js";
import {
  addGroupOptions,
  addLinkingOptions,
  type LinkingFlags,
  skipUnknownOption,
} from "../options/linking.js";
import { addRecogniserOptions } from "../options/recogniser.js";
import { once } from "../options/values.js";
import { print, printJson } from "../terminal/print.js";
import { errorTable, percent, scoreTable } from "../terminal/tables.js";

interface EvaluateFlags extends LinkingFlags {
  gold: string;
  model?: string;
  /** True stands for those of the gold file. */
  types?: string[] | true;
  entityAdapter?: string;
  rules?: string;
  predicted?: string;
  strict?: boolean;
  skipUnknown?: boolean;
  input: InputFlags;
  device?: string;
  threads?: number;
  precision?: 8 | 32;
  base?: string;
  groups?: boolean;
  json?: boolean;
}

interface EntityResults extends Scores {
  rule: "strict" | "conlleval";
  inner?: InnerScore;
  errors: Record<ErrorKind, number>;
  wrongTypeShare: number;
  calibrationError?: number;
}

export function define(command: Command, context: Context): void {
  command.requiredOption("--gold <file>", "the right answers", once);
  addRecogniserOptions(command, { scoring: true })
    .addOption(
      new Option(
        "--predicted <file>",
        "predictions for the same documents; their format and encoding are always detected",
      )
        .argParser(once)
        .conflicts("model"),
    )
    .addOption(baseOption().conflicts("predicted"))
    .addOption(precisionOption().conflicts("predicted"))
    .option("--strict", "in column files, an entity must open with B, S or U (default: conlleval's rule)");
  addLinkingOptions(command, ["predicted"], [skipUnknownOption()]);
  addGroupOptions(command, ["predicted"]);
  addSharedOptions(command, "print the scores as JSON, between 0 and 1")
    .addHelpText(
      "after",
      `${FILES_HELP}

Where the gold and the predictions both have links, those are scored too, by exact span and id.

Examples:
  nomen evaluate --gold test.conll --model model
  nomen evaluate --gold test.conll --types
  nomen evaluate --gold test.conll --predicted found.jsonl --json
  nomen evaluate --gold aida:b --model dslim/bert-base-NER --kb aida.kb --linker linker --skip-unknown`,
    )
    .action((flags) => evaluate(withInput(flags), context));
}

async function evaluate(flags: EvaluateFlags, context: Context): Promise<void> {
  const { gold: goldFile, types, predicted, strict, skipUnknown, input, json, ...settings } = flags;
  if ((flags.model ?? types ?? flags.kb ?? flags.rules ?? predicted) === undefined) {
    throw new InputError("BAD_USAGE", "say what to score: --model, --types, --kb, --rules or --predicted");
  }
  const read = (file: string, as: InputFlags): Promise<Document[]> =>
    readLabelledDocuments(file, { ...readOptions(context, as), strict, requireTypes: false });

  const gold = await read(goldFile, { ...input, heldOut: true });
  const saved =
    predicted === undefined
      ? undefined
      : await read(predicted, { ...input, format: undefined, encoding: undefined });
  const areLinksScored = hasLinks(gold) && (saved ? hasLinks(saved) : settings.kb !== undefined);
  if (!areLinksScored) checkTypes([...gold, ...(saved ?? [])]);
  if (!areLinksScored && settings.kb !== undefined)
    context.status.warn(`${goldFile} has no links, so only entities are scored`);
  if (areLinksScored && settings.kb !== undefined) await checkGold(gold, settings.kb, flags, context);
  const found =
    saved ??
    (await withPipeline(
      { ...settings, types: types === true ? typesToFind(gold, goldFile) : types },
      context,
      (pipeline) => annotateGold(pipeline, gold, context),
    ));
  context.status.summariseWarnings();

  // Linking data may have no types, and then only its links can be scored.
  const entities = typesOf(gold).includes("") ? undefined : judgeEntities(gold, found, strict);
  const links = areLinksScored ? scoreLinks(gold, found) : undefined;
  if (json) return printJson({ ...entities, links });
  if (entities) await print(describeEntities(entities));
  if (links) await print(describeLinks(links));
}

function typesToFind(gold: readonly Document[], file: string): string[] {
  const listed = gold.flatMap(({ labelledTypes = [] }) => labelledTypes);
  const types = [...new Set([...typesOf(gold), ...listed])].filter(Boolean);
  if (types.length > 0) return types;
  throw new InputError("NO_ENTITIES", 'has no types to find; name them, as in --types "writer,book"', {
    file,
  });
}

function judgeEntities(gold: Document[], found: Document[], strict: boolean | undefined): EntityResults {
  const { counts: errors, wrongTypeShare } = analyseErrors(gold, found);
  const calibrationError = scoreCalibration(gold, found)?.error;
  const rule = strict ? "strict" : "conlleval";
  const inner = scoreInnerEntities(gold, found);
  return { ...scoreEntities(gold, found), rule, inner, errors, wrongTypeShare, calibrationError };
}

function describeEntities({ rule, inner, errors, calibrationError, ...scores }: EntityResults): string {
  const note = `Exact span and type; tags are read by the ${rule} rule.\n`;
  const nested = inner
    ? `Entities inside others: recall ${percent(inner.recall)} (${inner.found} of ${inner.gold}).\n`
    : "";
  const calibration =
    calibrationError === undefined
      ? ""
      : `Calibration error: confidence is ${percent(calibrationError)} points from precision, on average.\n`;
  return `${scoreTable("Type", scores)}${note}${nested}${errorTable(errors)}${calibration}`;
}

/** Only a command that links loads the knowledge package. */
async function checkGold(
  gold: Document[],
  kb: string,
  flags: EvaluateFlags,
  context: Context,
): Promise<void> {
  const { openKnowledgeBase } = await import("@nomen/knowledge");
  const { keepKnownLinks } = await import("../models/known-links.js");
  const knowledgeBase = openKnowledgeBase(kb);
  try {
    keepKnownLinks(gold, knowledgeBase, flags, context);
  } finally {
    knowledgeBase.close();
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
