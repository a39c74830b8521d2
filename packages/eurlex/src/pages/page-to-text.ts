import { isUtf8 } from "node:buffer";
import { InputError } from "@nomen/core";
import { decodeBuffer, getEncoding } from "encoding-sniffer";
import { dropConsolidation } from "./drop-consolidation.js";
import type { PageLine } from "./line-writer.js";
import { readFormex } from "./read-formex.js";
import { type HtmlPage, readHtml } from "./read-html.js";

export interface PageText {
  /** The document's own title, else its first line. */
  title: string;
  /** A line for each paragraph, numbered point or table row. Footnotes come last. */
  text: string;
}

export interface PageOptions {
  /** What to call the page in errors. */
  file?: string;
}

/** A PDF has tags in its metadata, and an archive by chance. */
const STARTS_WITH_MARKUP = /^(?!%PDF|PK)[^<]{0,4096}<[!?a-z]/i;
const FORMEX = /<(?:BIB\.INSTANCE|INFO\.CONSLEG|BIB\.JUDGMENT)[\s>]/;
/** A title further down is an annex's. */
const LAST_TITLE_LINE = 8;
const LONGEST_CHALLENGE = 1000;
const SNIFFING = { defaultEncoding: "utf-8" };

/**
 * The text of a EUR-Lex or Cellar page, in HTML or Formex, without menus, page headers or consolidation marks.
 * @param page - Its markup, or its bytes, which are decoded as a browser would.
 * @throws InputError with the code `NOT_A_PAGE`, `NOT_UTF8`, `NO_ACT`, `ROBOT_CHALLENGE` or `LIST_OF_PARTS`.
 */
export function pageToText(page: string | Uint8Array, { file }: PageOptions = {}): PageText {
  const markup = typeof page === "string" ? page : decodeBuffer(Buffer.from(page), SNIFFING);
  if (!STARTS_WITH_MARKUP.test(markup)) {
    throw new InputError("NOT_A_PAGE", "is not a page; save the document as HTML or Formex", { file });
  }
  const html = FORMEX.test(markup) ? undefined : readHtml(markup);
  const lines = html ? dropConsolidation(html.lines) : readFormex(markup);
  const text = lines.map((line) => line.text).join("\n");
  checkHoldsDocument(text, html, file);
  if (typeof page !== "string" && text.includes("\ufffd")) checkEncoding(page, markup, file);
  return { title: html?.description?.replace(/\s+/g, " ").trim() || findTitle(lines), text };
}

function checkHoldsDocument(text: string, html: HtmlPage | undefined, file: string | undefined): void {
  if (html?.hasChallenge && text.length < LONGEST_CHALLENGE) {
    const message = "the page is a challenge for robots, not the document; fetch the document from Cellar";
    throw new InputError("ROBOT_CHALLENGE", message, { file });
  }
  if (html?.windowTitle.startsWith("300 Multiple")) {
    const message = "the page is Cellar's list of a document's parts, not the document; fetch each part";
    throw new InputError("LIST_OF_PARTS", message, { file });
  }
  if (text === "") {
    const message = "the page holds no act, only menus or no text at all; fetch the document from Cellar";
    throw new InputError("NO_ACT", message, { file });
  }
}

/** A letter that was lost in decoding would silently cost its citation. */
function checkEncoding(bytes: Uint8Array, markup: string, file: string | undefined): void {
  if (isUtf8(bytes) || getEncoding(bytes, SNIFFING).toLowerCase() !== "utf-8") return;
  const line = markup.slice(0, markup.indexOf("\ufffd")).split("\n").length;
  const message = "is not UTF-8 text, and names no other encoding; save the page as UTF-8";
  throw new InputError("NOT_UTF8", message, { file, line });
}

function findTitle(lines: PageLine[]): string {
  const start = lines.slice(0, LAST_TITLE_LINE).findIndex(({ isHeading }) => isHeading);
  if (start < 0) return lines[0]!.text;
  const end = lines.findIndex(({ isHeading }, index) => index > start && !isHeading);
  return lines
    .slice(start, end < 0 ? undefined : end)
    .map(({ text }) => text.replace(/ \(\*?\d{0,2}\)$/, ""))
    .join(" ");
}
