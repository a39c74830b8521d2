import type { Document, Mention } from "@nomen/core";
import { loadPipeline, type Pipeline, type PipelineOptions } from "@nomen/pipeline";
import type { Handler } from "./messages.js";
import { findShared, type SharedFile } from "./shared-file.js";

export interface SharedSettings
  extends Pick<PipelineOptions, "precision" | "threshold" | "top" | "aliases" | "citations"> {
  files: Partial<Record<"model" | "kb" | "linker" | "wordVectors", SharedFile>>;
}

export interface AnnotationTask {
  settings: SharedSettings;
  documents: Document[];
}

/** Two corpora may take turns on a queue without a load for every task. */
const KEPT_PIPELINES = 2;

export function createAnnotationHandler(
  options: Pick<PipelineOptions, "device" | "threads" | "onProgress" | "onWarning">,
  onLoad: (model: string) => void,
): Handler<AnnotationTask> {
  /** The last used comes last. */
  const pipelines = new Map<string, Pipeline>();

  async function load({ files, ...settings }: SharedSettings, signal: AbortSignal): Promise<Pipeline> {
    const paths: Record<string, string> = {};
    for (const [name, file] of Object.entries(files)) paths[name] = await findShared(file);
    for (const [key, pipeline] of pipelines) {
      if (pipelines.size < KEPT_PIPELINES) break;
      pipelines.delete(key);
      await pipeline.dispose();
    }
    onLoad(paths.model!);
    return loadPipeline({ ...settings, ...paths, model: paths.model!, ...options, signal });
  }

  return {
    async handle({ settings, documents }, signal) {
      const key = JSON.stringify(settings);
      const pipeline = pipelines.get(key) ?? (await load(settings, signal));
      pipelines.delete(key);
      pipelines.set(key, pipeline);
      try {
        const found: Mention[][] = [];
        for await (const { entities } of pipeline.annotateAll(documents, { signal })) found.push(entities);
        return found;
      } catch (error) {
        if (signal.aborted) throw error;
        // Its thread may have died.
        pipelines.delete(key);
        await pipeline.dispose();
        throw error;
      }
    },
    async dispose() {
      for (const pipeline of pipelines.values()) await pipeline.dispose();
    },
  };
}
