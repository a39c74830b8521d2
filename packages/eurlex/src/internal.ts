export { fillGaps } from "./citations/citation.js";
export { readPage } from "./pages/read-page.js";
export { streamTexts, type TextOptions } from "./pages/stream-texts.js";
export { findLanguage } from "./services/languages.js";
