import type { DownloadProgress } from "@nomen/core";
import type { KnowledgeBase } from "@nomen/knowledge";
import type { DeviceOptions } from "@nomen/runtime";
import type { Linker } from "./linker.js";

export interface LoadLinkerOptions extends DeviceOptions {
  knowledgeBase: KnowledgeBase;
  /** A trained linker. Without one, links come from priors, name match and context, and nothing is downloaded. */
  folder?: string;
  /** Where the knowledge base's word vectors are, if they came from a file or folder. */
  wordVectors?: string;
  onProgress?: (progress: DownloadProgress) => void;
  onWarning?: (message: string) => void;
  signal?: AbortSignal;
}

export declare function loadLinker(options: LoadLinkerOptions): Promise<Linker>;
