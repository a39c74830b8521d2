export { FORMATS } from "./formats.js";
