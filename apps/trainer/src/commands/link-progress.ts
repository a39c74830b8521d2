import type { LinkerTrainingProgress } from "@nomen/linking";
import type { StatusLine } from "../status-line.js";
import { percent } from "./link-score-table.js";

export function showLinkerProgress(progress: LinkerTrainingProgress, status: StatusLine): void {
  switch (progress.kind) {
    case "download":
      status.download(progress);
      break;
    case "start": {
      const { settings, device, mentions } = progress;
      status.summariseWarnings();
      status.say(`Learning from ${mentions} links on ${device}, with the ${settings.recipe} recipe.`);
      break;
    }
    case "preparing":
      status.advance("reading candidates", progress.documents, progress.totalDocuments);
      break;
    case "step":
      status.advance("training", progress.step, progress.steps);
      break;
    case "epoch": {
      const { epoch, loss, devAccuracy, seconds } = progress;
      const score = devAccuracy === undefined ? "" : `, dev accuracy ${percent(devAccuracy)}`;
      status.say(`epoch ${epoch}: loss ${loss.toFixed(4)}${score} (${seconds.toFixed(1)} s)`);
    }
  }
}
