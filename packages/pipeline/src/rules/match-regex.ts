import { isInsideWord } from "@nomen/tokenization";
import type { RuleMatch } from "./phrase-matcher.js";
import type { RegexRule } from "./read-rules.js";

const LONGEST_MATCH = 1000;
/** One search is linear, but each may read to the end of its text. Windows keep a line of many matches linear too. */
const STEP = 2000;

/** The matches that start and end between words. Where the regex has a group named "entity", that is what is marked. */
export function* matchRegex(rule: RegexRule, line: string): Generator<RuleMatch> {
  const group = Object.hasOwn(rule.regex.namedGroups(), "entity") ? "entity" : 0;
  for (let from = 0; from < line.length; ) {
    // With the character before it, for the sake of ^ and \b.
    const [offset, limit] = [Math.max(0, from - 1), from + STEP];
    const matcher = rule.regex.matcher(line.slice(offset, limit + LONGEST_MATCH + 1));
    while (from < Math.min(limit, line.length) && matcher.find(from - offset)) {
      const [start, end] = [offset + matcher.start(), offset + matcher.end()];
      if (start >= limit) break;
      if (end > start && !isInsideWord(line, start) && !isInsideWord(line, end)) {
        const marked = matcher.group(group) ?? "";
        const first = offset + matcher.start(group) + marked.length - marked.trimStart().length;
        if (marked.trim() !== "" && end - start <= LONGEST_MATCH)
          yield { start: first, end: first + marked.trim().length, label: rule };
        from = end;
      } else {
        from = start + String.fromCodePoint(line.codePointAt(start) ?? 0).length;
        while (isInsideWord(line, from)) from++;
      }
    }
    from = Math.max(from, limit);
  }
}
