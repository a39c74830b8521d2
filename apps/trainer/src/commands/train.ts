import type { Document } from "@nomen/core";
import { readJsonFile } from "@nomen/core/internal";
import { type Format, readLabelledDocuments } from "@nomen/datasets";
import { type SettingsInput, type TrainingProgress, trainRecogniser } from "@nomen/recognition";
import { checkSettings } from "@nomen/recognition/internal";
import { checkOneStdin } from "../check-inputs.js";
import { type Context, readOptions } from "../context.js";
import { print, printJson } from "../output.js";
import { scoreTable } from "../score-table.js";
import { formatDuration, type StatusLine } from "../status-line.js";

interface TrainFlags
  extends Pick<SettingsInput, "recipe" | "schedule" | "encoder" | "epochs" | "seed" | "passPieces"> {
  train: string;
  out: string;
  dev?: string;
  test?: string;
  source?: string[];
  mocl?: boolean;
  config?: string;
  format?: Format;
  device?: string;
  threads?: number;
  json?: boolean;
}

export async function train(flags: TrainFlags, context: Context): Promise<void> {
  const { train, dev, test, source = [], out, config, format, device, threads, json, ...chosen } = flags;
  const { status, signal } = context;
  checkOneStdin([train, dev, test, ...source]);
  const settings = await mergeSettings(config, chosen);
  const read = (file: string): Promise<Document[]> =>
    readLabelledDocuments(file, readOptions(context, format));

  const data = {
    train: await read(train),
    dev: dev === undefined ? undefined : await read(dev),
    test: test === undefined ? undefined : await read(test),
    sources: [] as Document[][],
  };
  // In turn: after one has failed, a read of stdin beside it would keep the process waiting.
  for (const file of source) data.sources.push(await read(file));

  const { recogniser, ...result } = await trainRecogniser({
    ...settings,
    ...data,
    out,
    device,
    threads,
    signal,
    onWarning: (message) => status.warn(message),
    onProgress: (progress) => showProgress(progress, status),
  });
  recogniser.dispose();

  const seconds = process.uptime();
  status.say(`Saved ${out} after ${formatDuration(seconds)}.`);
  if (json) {
    const peakMiB = Math.round(process.resourceUsage().maxRSS / 1024);
    const { types } = recogniser;
    return printJson({ out, seconds, peakMiB, types, settings: recogniser.settings, ...result });
  }
  if (result.dev) await print(scoreTable("Dev", result.dev));
  if (result.test) await print(scoreTable("Test", result.test));
}

async function mergeSettings(file: string | undefined, flags: SettingsInput): Promise<SettingsInput> {
  checkSettings(flags);
  if (file === undefined) return flags;
  const stored = await readJsonFile(file);
  checkSettings(stored, file);
  // `--mocl` turns it on without undoing the file's settings for it.
  return { ...stored, ...flags, ...(flags.mocl && stored.mocl ? { mocl: stored.mocl } : {}) };
}

function showProgress(progress: TrainingProgress, status: StatusLine): void {
  switch (progress.kind) {
    case "download":
      status.download(progress);
      break;
    case "start": {
      const { settings, deviceDescription, sentences, types, steps } = progress;
      const recipe = `the ${settings.recipe} recipe${settings.mocl ? " and MoCL" : ""}`;
      status.summariseWarnings();
      status.say(`Learning ${types.length} types from ${sentences} sentences: ${types.join(", ")}.`);
      status.say(`Running on ${deviceDescription}.`);
      status.say(`Fine-tuning ${settings.encoder} with ${recipe}, in ${steps} steps.`);
      status.advance("training", 0, steps);
      break;
    }
    case "step":
      status.advance("training", progress.step, progress.steps);
      break;
    case "epoch": {
      const { epoch, losses, devF1 } = progress;
      const contrast =
        losses.contrast === undefined ? "" : `, contrastive loss ${losses.contrast.toFixed(4)}`;
      const score = devF1 === undefined ? "" : `, dev F1 ${(100 * devF1).toFixed(1)}`;
      status.say(`epoch ${epoch}: loss ${losses.loss.toFixed(4)}${contrast}${score}`);
      break;
    }
    case "scoring":
      status.advance("scoring", progress.documents, progress.totalDocuments);
  }
}
