import { loadPipeline, type Pipeline, type PipelineOptions } from "@nomen/pipeline";
import type { Context } from "../context.js";

export function openPipeline(settings: PipelineOptions, { status, signal }: Context): Promise<Pipeline> {
  return loadPipeline({
    signal,
    onProgress: (progress) => status.download(progress),
    onWarning: (message) => status.warn(message),
    ...settings,
  });
}

/** For a command that has nothing else to attend to, and so computes on its own thread. */
export async function withPipeline<Result>(
  settings: PipelineOptions,
  context: Context,
  use: (pipeline: Pipeline) => Promise<Result>,
): Promise<Result> {
  if (settings.model ?? settings.types ?? settings.linker ?? settings.device) {
    const { openDevice } = await import("@nomen/runtime");
    const device = await openDevice(settings);
    if (device.name !== "cpu") context.status.say(`Running on ${device.description}.`);
  }
  const pipeline = await openPipeline({ ...settings, worker: false }, context);
  return use(pipeline).finally(() => pipeline.dispose());
}
