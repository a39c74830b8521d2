export { checkRunCount } from "./create-report.js";
export { sampleEntities } from "./sample-entities.js";
