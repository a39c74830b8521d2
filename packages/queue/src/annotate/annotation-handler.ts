import { type Document, InputError, type Mention } from "@nomen/core";
import { loadPipeline, type Pipeline, type PipelineOptions } from "@nomen/pipeline";
import type { Handler } from "../messages.js";
import { findShared, type SharedFile } from "../shared-file.js";

type MachineOptions = Pick<PipelineOptions, "device" | "threads" | "onProgress" | "onWarning">;
type FileName = "model" | "entityAdapter" | "rules" | "kb" | "linker" | "wordVectors";

/** The options of a pipeline that a task can carry. */
export type SentOptions = Omit<
  PipelineOptions,
  "device" | "threads" | "worker" | "tagger" | "components" | "onProgress" | "onWarning" | "signal"
>;

export interface SharedSettings extends Omit<SentOptions, FileName> {
  files: Partial<Record<FileName, SharedFile>>;
}

export interface AnnotationTask {
  settings: SharedSettings;
  documents: Document[];
}

interface Loaded {
  pipeline: Pipeline;
  /** This machine's copies of the files that the pipeline goes on reading. */
  copies: SharedFile[];
}

/** Two corpora may take turns on a queue without a load for every task. */
const KEPT_PIPELINES = 2;

export function createAnnotationHandler(
  options: MachineOptions,
  onLoad: (model: string) => void,
): Handler<AnnotationTask> {
  /** The last used comes last. */
  const kept = new Map<string, Loaded>();

  async function drop(key: string): Promise<void> {
    const { pipeline } = kept.get(key)!;
    kept.delete(key);
    await pipeline.dispose();
  }

  async function load({ files, ...settings }: SharedSettings, signal: AbortSignal): Promise<Loaded> {
    const paths: Record<string, string> = {};
    const copies: SharedFile[] = [];
    for (const [name, file] of Object.entries(files)) {
      paths[name] = await findShared(file);
      if (name !== "model" && name !== "entityAdapter" && name !== "rules")
        copies.push({ path: paths[name], digest: file.digest });
    }
    if (files.kb && files.kb.digest === undefined) await checkRemote(files.kb.path);
    if (kept.size >= KEPT_PIPELINES) await drop(kept.keys().next().value!);
    onLoad(
      settings.types
        ? (paths.entityAdapter ?? "the entity adapter")
        : (paths.model ?? paths.kb ?? paths.rules ?? "the citation rules"),
    );
    const pipeline = await loadPipeline({ ...settings, ...paths, ...options, worker: true, signal });
    return { pipeline, copies };
  }

  return {
    async handle({ settings, documents }, signal) {
      const key = JSON.stringify(settings);
      const loaded = kept.get(key) ?? (await load(settings, signal));
      kept.delete(key);
      kept.set(key, loaded);
      try {
        const found: Mention[][] = [];
        for await (const { entities } of loaded.pipeline.annotateAll(documents, { signal }))
          found.push(entities);
        // A pipeline follows its knowledge base, which may no longer be the one that the task is for.
        for (const copy of loaded.copies) await findShared(copy);
        return found;
      } catch (error) {
        // Its thread may have died.
        if (!signal.aborted) await drop(key);
        throw error;
      }
    },
    async dispose() {
      for (const key of kept.keys()) await drop(key);
    },
  };
}

/** A file that is named as a service would take its place on this worker alone. */
async function checkRemote(kb: string): Promise<void> {
  const { isRemoteKnowledgeBase } = await import("@nomen/knowledge");
  if (!isRemoteKnowledgeBase(kb))
    throw new InputError("STALE_COPY", "is a file here, but the work is for the service; rename it", {
      file: kb,
    });
}
