export type { PrelabelCounts, PrelabelOptions } from "./options.js";
export { prelabel } from "./prelabel.js";
