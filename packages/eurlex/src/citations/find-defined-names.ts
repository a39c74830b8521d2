import type { Citation } from "./citation.js";
import { type Definition, isAcronym } from "./find-definitions.js";
import { LETTER, matchAt, pattern } from "./patterns.js";

/** Names are looked up word by word, so that a thousand cost no more than one. */
interface Branch {
  next: Map<string, Branch>;
  /** In order of place. */
  definitions: Definition[];
  /** The definition in force where the text is being read. */
  current: number;
}

const WORD = new RegExp(String.raw`[${LETTER}\d]+`, "g");
const NEXT_WORD = new RegExp(String.raw`[\s«»‘’“”"-]{1,12}([${LETTER}\d]{1,60})`, "y");
const BARE_NOUN =
  /^(?:regulation|directive|decision|code|act|law|verordnung|richtlinie|beschluss|entscheidung|règlement|décision)$/i;
const DEFINITE = pattern(String.raw`(?<=\b((?:[Tt]he|[Dd]ie|[Dd]e[rmns]|[Ll][ea]|du|au) ))`, "y");
const NAMED_OTHERWISE = pattern(String.raw` (?:of|on|No|Nr|n°|vom|über|du|sur|\(E|\d)`, "y");

/** Forgives letter case and German adjectives' endings. */
const stem = (word: string): string => word.toLowerCase().replace(/(?<=.{3})e[nrm]?$/, "");
const newBranch = (): Branch => ({ next: new Map(), definitions: [], current: 0 });

/** Each use of a name that the text defines. A name defined twice means the latest act. */
export function findDefinedNames(text: string, definitions: readonly Definition[]): Citation[] {
  if (definitions.length === 0) return [];
  const root = plant(definitions);
  const citations: Citation[] = [];
  const initials = [...new Set([...root.next.keys()].map((word) => word[0]))].join("");
  const firstWords = new RegExp(String.raw`[${initials}](?<![${LETTER}\d].)[${LETTER}\d]*`, "gi");
  for (const { 0: word, index: start } of text.matchAll(firstWords)) {
    let longest: Citation | undefined;
    let end = start + word.length;
    for (let branch = root.next.get(stem(word)); branch; ) {
      longest = asCitation(text, start, end, branch) ?? longest;
      const next = matchAt(NEXT_WORD, text, end);
      if (!next) break;
      end += next[0].length;
      branch = branch.next.get(stem(next[1]!));
    }
    if (longest) citations.push(longest);
  }
  return citations;
}

function plant(definitions: readonly Definition[]): Branch {
  const root = newBranch();
  for (const definition of definitions) {
    let branch = root;
    for (const word of definition.name.match(WORD)!.map(stem)) {
      if (!branch.next.has(word)) branch.next.set(word, newBranch());
      branch = branch.next.get(word)!;
    }
    branch.definitions.push(definition);
  }
  return root;
}

function asCitation(text: string, start: number, end: number, branch: Branch): Citation | undefined {
  const { definitions } = branch;
  if (definitions.length === 0) return undefined;
  while ((definitions[branch.current + 1]?.index ?? Infinity) < start) branch.current++;
  const { name, index, act } = definitions[branch.current]!;
  const used = text.slice(start, end);
  if (isAcronym(name) && used.replace(/\s+/, " ") !== name) return undefined;
  if (!BARE_NOUN.test(name)) return { start, end, type: act.type, id: act.id };
  // "The Directive" is a name only once it is defined, with its article, and as it was written.
  const article = matchAt(DEFINITE, text, start);
  if (!article || start < index || used !== name || matchAt(NAMED_OTHERWISE, text, end)) return undefined;
  return { start: start - article[1]!.length, end, type: act.type, id: act.id };
}
