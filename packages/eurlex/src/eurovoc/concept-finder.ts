import type { Span } from "@nomen/core";
import type { Concept } from "./concept.js";

export interface ConceptSpan extends Span {
  concept: Concept;
}

/** A tree of labels, with a word on each branch. */
interface Branch {
  next?: Map<string, Branch>;
  /** Of concepts that share a label, the first is taken. */
  labelled?: { concept: Concept; capitalised: RegExp | undefined }[];
}

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const SHORTEST_LABEL = 2;

/** Finds labels as whole words, the longest first, in time linear in the text. */
export function createConceptFinder(concepts: readonly Concept[]): (text: string) => ConceptSpan[] {
  const root: Branch = {};
  // A preferred label outranks another concept's alternative one.
  for (const concept of concepts) addLabel(root, concept.label, concept);
  for (const concept of concepts) for (const label of concept.otherLabels) addLabel(root, label, concept);

  return (text) => {
    const found: ConceptSpan[] = [];
    const words = new RegExp(WORD);
    for (let word = words.exec(text); word; word = words.exec(text)) {
      const start = word.index;
      let resume = words.lastIndex;
      let longest: ConceptSpan | undefined;
      let branch = root.next?.get(word[0].toLowerCase());
      while (branch) {
        const end = words.lastIndex;
        const hit = branch.labelled?.find(
          ({ capitalised }) => capitalised?.test(text.slice(start, end)) ?? true,
        );
        if (hit) [longest, resume] = [{ start, end, concept: hit.concept }, end];
        const following = branch.next && words.exec(text);
        if (!following) break;
        branch = branch.next!.get(stepTo(following, end));
      }
      if (longest) found.push(longest);
      words.lastIndex = resume;
    }
    return found;
  };
}

/** A word with the punctuation before it, so that no label is found across a comma or a paragraph's end. */
function stepTo({ 0: word, index, input }: RegExpExecArray, previousEnd: number): string {
  const gap = input.slice(previousEnd, index);
  const punctuation = gap === " " ? "" : gap.replace(/[^\S\n]|[-‐‑–]/g, "").replace("’", "'");
  return punctuation + word.toLowerCase();
}

function addLabel(root: Branch, label: string, concept: Concept): void {
  // "Århus (county)" is never written so, and "Århus" alone may be another thing.
  if (label.length < SHORTEST_LABEL || label.endsWith(")")) return;
  // A lone common word, such as "will" or "account", seldom has the thesaurus's sense.
  if (/^\p{Ll}+$/u.test(label)) return;
  let [branch, end] = [root, -1];
  for (const word of label.matchAll(WORD)) {
    const step = end < 0 ? word[0].toLowerCase() : stepTo(word, end);
    branch.next ??= new Map();
    if (!branch.next.has(step)) branch.next.set(step, {});
    branch = branch.next.get(step)!;
    end = word.index + word[0].length;
  }
  branch.labelled ??= [];
  branch.labelled.push({ concept, capitalised: capitalsOf(label) });
}

/** "WHO" is not "who", nor "Turkey" "turkey". */
function capitalsOf(label: string): RegExp | undefined {
  if (!/\p{Ll}/u.test(label)) return /^\P{Ll}*$/u;
  return /^\p{Lu}/u.test(label) ? /^\p{Lu}/u : undefined;
}
