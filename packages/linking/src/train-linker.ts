import type { Document } from "@nomen/core";
import type { Linker } from "./linker.js";
import type { LoadLinkerOptions } from "./load-linker.js";
import type { LinkerSettings } from "./settings.js";

export interface LinkerTrainingOptions extends Partial<LinkerSettings>, Omit<LoadLinkerOptions, "folder"> {
  train: readonly Document[];
  dev?: readonly Document[];
  /** A linker's folder to continue from. */
  from?: string;
  out?: string;
}

export declare function trainLinker(options: LinkerTrainingOptions): Promise<{ linker: Linker }>;
