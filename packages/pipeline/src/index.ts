export {
  type AnnotatedDocument,
  type AnnotateOptions,
  loadPipeline,
  type Pipeline,
} from "./load-pipeline.js";
export type { PipelineOptions } from "./options.js";
