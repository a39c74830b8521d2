export { type Score, type Scores, scoreEntities } from "./score-entities.js";
