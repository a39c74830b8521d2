export type { LabellingOptions } from "./options.js";
export { type Labelling, startLabelling } from "./start-labelling.js";
export type { Counts } from "./views.js";
