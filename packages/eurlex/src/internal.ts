export { celexUrl } from "./celex.js";
