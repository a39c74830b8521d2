import type { Span } from "@nomen/core";
import type { Label, PhraseRule } from "./read-rules.js";

export type RuleMatch = Span & { label: Label };

interface Node {
  /** By a piece as it must be written, and by its lower case where any will do. */
  exact?: Map<string, Node>;
  anyCase?: Map<string, Node>;
  label?: Label;
}

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
/** Finer than any tokenizer's words, so that a pattern fits however it was cut: "e-mail", or "e", "-" and "mail". */
const PIECE = new RegExp(String.raw`(?:[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]{1,1000}|\S)\p{M}*`, "gv");
/** Inside "acme.com", "order_id", "C++" and "C#", as opposed to a hyphen's place. */
const JOINT =
  /(?<=\p{L})(?:\+\+|#(?![\p{L}\p{N}]))|(?<=[\p{L}\p{N}])(?:_|[.@][\p{Ll}\d])|(?<=[\p{L}\p{N}]_)|(?<=[\p{L}\p{N}][.@])[\p{Ll}\d]/uy;

const tidy = (piece: string): string => (piece === "’" ? "'" : piece.normalize());

function isJoint(text: string, offset: number): boolean {
  JOINT.lastIndex = offset;
  return JOINT.test(text);
}

/** All the phrases in one trie, so that their number costs no time. */
export class PhraseMatcher {
  readonly #root: Node = {};

  constructor(rules: readonly PhraseRule[]) {
    for (const rule of rules) {
      let node = this.#root;
      for (const { text, isAnyCase } of rule.tokens) {
        for (const piece of text.match(PIECE)!) {
          const branch = isAnyCase ? "anyCase" : "exact";
          const key = isAnyCase ? tidy(piece).toLowerCase() : tidy(piece);
          node[branch] ??= new Map();
          if (!node[branch].has(key)) node[branch].set(key, {});
          node = node[branch].get(key)!;
        }
      }
      node.label ??= rule;
    }
  }

  *match(line: string): Generator<RuleMatch> {
    if (!this.#root.exact && !this.#root.anyCase) return;
    let open: { node: Node; start: number }[] = [];
    for (const { 0: written, index } of line.matchAll(PIECE)) {
      const [piece, end] = [tidy(written), index + written.length];
      const longer: typeof open = [];
      for (const { node, start } of [...open, { node: this.#root, start: index }]) {
        for (const next of [node.exact?.get(piece), node.anyCase?.get(piece.toLowerCase())]) {
          if (!next) continue;
          longer.push({ node: next, start });
          if (next.label && !isJoint(line, start) && !isJoint(line, end))
            yield { start, end, label: next.label };
        }
      }
      open = longer;
    }
  }
}
