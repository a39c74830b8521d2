import { InputError, NomenError } from "@nomen/core";
import { pageToText } from "@nomen/documents";
import { decodePage, readHtml } from "@nomen/documents/internal";
import { PassingFailure, quote } from "@nomen/io";
import { DomUtils, parseDocument } from "htmlparser2";
import type { Language } from "../services/languages.js";
import type { Reply, Service } from "../services/service.js";
import { isDocument, type Wanted } from "./is-document.js";
import type { PageFolder } from "./page-folder.js";
import { pageName, stemOf } from "./page-folder.js";

export interface FetchContext {
  cellar: Service;
  folder: PageFolder;
  language: Language;
  onWarning?(message: string): void;
  signal?: AbortSignal;
}

type Answer =
  { kind: "absent" } | { kind: "page"; bytes: Buffer; hasText: boolean } | { kind: "list"; links: URL[] };

/** Older documents have only HTML, and a few only Formex. */
const FORMATS = [
  { accept: "application/xhtml+xml", extension: "html" },
  { accept: "text/html", extension: "html" },
  { accept: "application/xml;type=fmx4", extension: "xml" },
];

/** Saves a document in the first format that has its text, and says whether there was one. */
export async function fetchDocument(celex: string, context: FetchContext): Promise<boolean> {
  const { cellar, folder, language, onWarning, signal } = context;
  const stem = stemOf(celex, language.twoLetters);
  const path = encodeURIComponent(celex).replaceAll("(", "%28").replaceAll(")", "%29");
  const get = (url: string, accept: string, part = 1): Promise<Answer> =>
    cellar.ask({
      url,
      headers: { accept, "accept-language": language.threeLetters },
      read: (reply) => read(reply, { celex, part }),
      onWarning,
      signal,
    });

  for (const { accept, extension } of FORMATS) {
    const answer = await get(`${cellar.endpoint}/resource/celex/${path}`, accept);
    if (answer.kind === "page" && answer.hasText) {
      await folder.save(pageName(stem, 1, 1, extension), answer.bytes);
      return true;
    }
    if (answer.kind !== "list" || answer.links.length === 0) continue;
    for (const [index, link] of answer.links.entries()) {
      const name = pageName(stem, index + 1, answer.links.length, extension);
      if (folder.has(name)) continue;
      // Links name the public host even when a mirror passes them on, and only the endpoint is to be asked.
      const isOwn = link.origin === new URL(cellar.endpoint).origin;
      const part = await get(isOwn ? link.href : `${cellar.endpoint}${link.pathname}`, "*/*", index + 1);
      if (part.kind !== "page")
        throw new NomenError("SERVICE_FAILED", `Cellar lacks part ${index + 1} of its list`);
      await folder.save(name, part.bytes);
    }
    return true;
  }
  return false;
}

function read({ status, headers, url, body }: Reply, wanted: Wanted): Answer {
  if (status === 404 || status === 406) return { kind: "absent" };
  const fault = faultOf(body);
  if (fault === "ROBOT_CHALLENGE") {
    throw new NomenError(fault, `${new URL(url).host} sent a challenge for robots in place of the document`);
  }
  if (status === 401 || status === 403) throw new NomenError("SERVICE_REFUSED", `Cellar answered ${status}`);
  if (status !== 200 && status !== 300) throw new NomenError("SERVICE_FAILED", `Cellar answered ${status}`);
  if (fault === "NOT_A_PAGE" || fault === "NOT_UTF8") throw new PassingFailure("its reply is not a page");
  const markup = decodePage(body);
  // HTTP itself notices a cut only where the reply states its length or comes in chunks.
  const isFramed = headers.get("content-length") !== null || headers.get("transfer-encoding") !== null;
  if (!isFramed && !closesItsRoot(markup)) throw new PassingFailure("the reply was cut off");
  if (status === 200 && fault !== "LIST_OF_PARTS") {
    if (isDocument(body, wanted)) return { kind: "page", bytes: body, hasText: fault !== "NO_ACT" };
    // EUR-Lex shows its bare menus for a text that it lacks.
    if (fault === "NO_ACT" && readHtml(markup).isSite) return { kind: "absent" };
    const opening = fault ? "a page with no text" : quote(pageToText(markup).title);
    throw new PassingFailure(`it sent ${opening} in place of the document`);
  }
  const links = listParts(markup).filter((link) => URL.canParse(link, url));
  return { kind: "list", links: links.map((link) => new URL(link, url)) };
}

/** The code with which the page would be refused when it is read. */
function faultOf(page: Buffer): string | undefined {
  try {
    pageToText(page);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.code;
    throw error;
  }
}

function closesItsRoot(markup: string): boolean {
  const root = /<([a-z][\w.:-]*)/i.exec(markup)?.[1];
  return root !== undefined && markup.toLowerCase().includes(`</${root.toLowerCase()}>`);
}

type Node = ReturnType<typeof parseDocument>["children"][number];

const MARKUP_OR_UNNAMED = /\.(x?html?|xml)$|^[^.]*$/i;

/** The links of Cellar's 300 reply, in the order of the document, less its pictures. */
function listParts(html: string): string[] {
  const { children } = parseDocument(html);
  // A second manifestation would be the same text again.
  const manifestation = titled("manifestation", children).slice(0, 1);
  return titled("item", manifestation)
    .map((item) => ({
      href: DomUtils.getElementsByTagName("a", item)[0]?.attribs.href,
      name: DomUtils.textContent(titled("stream_name", item)).trim(),
      order: Number(DomUtils.textContent(titled("stream_order", item))),
    }))
    .sort((a, b) => a.order - b.order)
    .flatMap(({ href, name }) => (href && MARKUP_OR_UNNAMED.test(name) ? [href] : []));
}

function titled(title: string, within: Node | Node[]): Node[] {
  return DomUtils.getElements({ title }, within, true);
}
