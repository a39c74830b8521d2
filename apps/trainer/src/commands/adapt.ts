import type { Format } from "@nomen/datasets";
import { type AdaptOptions, type AdaptProgress, type AdaptSettings, adaptEncoder } from "@nomen/encoders";
import type { Context } from "../context.js";
import { openTexts } from "../open-texts.js";
import { print, printJson } from "../output.js";
import { formatDuration, type StatusLine } from "../status-line.js";

interface AdaptFlags extends Partial<AdaptSettings>, Pick<AdaptOptions, "out" | "device" | "threads"> {
  format?: Format;
  json?: boolean;
}

export async function adapt(sources: string[], flags: AdaptFlags, context: Context): Promise<void> {
  const { format, json, ...options } = flags;
  const { status, signal } = context;
  const result = await adaptEncoder({
    ...options,
    texts: await openTexts(sources, format, context),
    signal,
    onWarning: (message) => status.warn(message),
    onProgress: (progress) => showProgress(progress, status),
  });

  const { out } = flags;
  const seconds = process.uptime();
  status.say(`Saved ${out} after ${formatDuration(seconds)}. Give it to "nomen train" as --encoder.`);
  if (json) {
    return printJson({ out, seconds, peakMiB: Math.round(process.resourceUsage().maxRSS / 1024), ...result });
  }
  const { lossBefore, lossAfter, maskedPieces } = result.heldOut;
  const losses = `${lossBefore.toFixed(3)} before, ${lossAfter.toFixed(3)} after`;
  await print(`Masked-language loss on ${maskedPieces} held-out pieces: ${losses}\n`);
}

function showProgress(progress: AdaptProgress, status: StatusLine): void {
  switch (progress.kind) {
    case "download":
      status.download(progress);
      break;
    case "tokenising":
    case "scoring":
      status.advance(progress.kind, progress.done, progress.total);
      break;
    case "start": {
      const { settings, deviceDescription, blocks, steps } = progress;
      status.summariseWarnings();
      status.say(`Running on ${deviceDescription}.`);
      status.say(`Adapting ${settings.encoder} in ${steps} steps, drawn from ${blocks} blocks of text.`);
      status.advance("adapting", 0, steps);
      break;
    }
    case "step": {
      const { step, steps, loss } = progress;
      status.advance("adapting", step, steps, `${step}/${steps}, loss ${loss.toFixed(2)}`);
    }
  }
}
