import { type Document, InputError } from "@nomen/core";
import { type Format, readLabelledDocuments } from "@nomen/datasets";
import { type Scores, scoreEntities } from "@nomen/metrics";
import { checkOneStdin } from "../check-inputs.js";
import { type Context, readOptions } from "../context.js";
import { print, printJson } from "../output.js";
import { scoreTable } from "../score-table.js";

interface EvaluateFlags {
  gold: string;
  model?: string;
  predicted?: string;
  strict?: boolean;
  format?: Format;
  device?: string;
  threads?: number;
  precision?: 8 | 32;
  json?: boolean;
}

export async function evaluate(flags: EvaluateFlags, context: Context): Promise<void> {
  const { model, predicted, strict, format, json } = flags;
  if (model === undefined && predicted === undefined) {
    throw new InputError("BAD_USAGE", "say what to score: --model or --predicted");
  }
  checkOneStdin([flags.gold, predicted]);
  const read = (file: string): Promise<Document[]> =>
    readLabelledDocuments(file, { ...readOptions(context, format), strict });

  const gold = await read(flags.gold);
  const scores =
    model === undefined
      ? scoreEntities(gold, await read(predicted!))
      : await scoreModel(model, gold, flags, context);
  context.status.summariseWarnings();
  const rule = strict ? "strict" : "conlleval";
  if (json) return printJson({ ...scores, rule });
  await print(`${scoreTable("Type", scores)}Exact span and type; tags are read by the ${rule} rule.\n`);
}

async function scoreModel(
  model: string,
  gold: readonly Document[],
  { device, threads, precision }: EvaluateFlags,
  { status, signal }: Context,
): Promise<Scores> {
  const { loadRecogniser } = await import("@nomen/recognition");
  const recogniser = await loadRecogniser(model, {
    device,
    threads,
    precision,
    signal,
    onProgress: (progress) => status.download(progress),
  });
  try {
    const scores = await recogniser.evaluate(gold, {
      signal,
      onProgress: ({ documents, totalDocuments }) => status.advance("scoring", documents, totalDocuments),
    });
    const unknown = Object.keys(scores.byType).filter((type) => !recogniser.types.includes(type));
    if (unknown.length > 0)
      status.warn(`the model does not know these types, so it missed them: ${unknown.join(", ")}`);
    return scores;
  } finally {
    recogniser.dispose();
  }
}
