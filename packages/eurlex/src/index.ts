export { type CitationOptions, findCitations } from "./citations/find-citations.js";
export { type PageOptions, type PageText, pageToText } from "./pages/page-to-text.js";
