import { DomUtils, parseDocument } from "htmlparser2";

type Node = ReturnType<typeof parseDocument>["children"][number];

const MARKUP_OR_UNNAMED = /\.(x?html?|xml)$|^[^.]*$/i;

/** The links of Cellar's 300 reply, in the order of the document, less its pictures. */
export function listParts(html: string): string[] {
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
