// The entry point of a model's process.
import type { Mention } from "@nomen/core";
import { loadRecogniser, type Recogniser, recogniseByName, type TrainingProgress } from "@nomen/recognition";
import type { Call, Job, Reply } from "./model-messages.js";
import { trainRound } from "./train-round.js";

// It ends with its parent, however that ends. A terminal's Ctrl-C reaches both, and is the parent's to act on.
process.on("disconnect", () => process.exit()).on("SIGINT", () => {});
if (!process.connected) process.exit();

const tell = (reply: Reply): void => void process.send!(reply, () => {});
let recogniser: Recogniser;

function onProgress(progress: TrainingProgress): void {
  if (progress.kind === "step") tell({ task: { name: "training", share: progress.step / progress.steps } });
  if (progress.kind !== "download") return;
  const share = progress.totalBytes && progress.bytes / progress.totalBytes;
  tell({ task: share === 1 ? { name: "loading" } : { name: "downloading", share } });
}

function open(job: Job): Promise<Recogniser> {
  if (job.kind === "round") return trainRound({ ...job.options, onProgress });
  const options = { ...job.options, onProgress };
  return job.kind === "names" ? recogniseByName(job.types, options) : loadRecogniser(job.folder, options);
}

process.on("message", async (call: Call) => {
  try {
    const found: Mention[][] = [];
    if ("job" in call) recogniser = await open(call.job);
    else for await (const { entities } of recogniser.predictAll(call.documents)) found.push(entities);
    tell({ id: call.id, found });
  } catch (error) {
    tell({ id: call.id, failure: error instanceof Error ? error.message : String(error) });
  }
});
