export type { Score } from "./score.js";
export { type Scores, scoreEntities } from "./score-entities.js";
export { type LinkScores, scoreLinks } from "./score-links.js";
