import { isInsideWord } from "@nomen/tokenization";
import type { RuleMatch } from "./phrase-matcher.js";
import type { RegexRule } from "./read-rules.js";

const LONGEST_MATCH = 1000;
/** One search is linear, but each may read to the end of its text. Windows keep a line of many matches linear too. */
const STEP = 2000;

type Matcher = ReturnType<RegexRule["regex"]["matcher"]>;

/** A match, and the part of it that is marked. */
interface Found {
  end: number;
  marked: string;
  markedStart: number;
}

/** The matches that start and end between words. Where the regex has a group named "entity", that is what is marked. */
export function* matchRegex(rule: RegexRule, line: string): Generator<RuleMatch> {
  const named = Object.hasOwn(rule.regex.namedGroups(), "entity") ? "entity" : undefined;
  const read = (matcher: Matcher, offset: number, whole: number): Found => ({
    end: offset + matcher.end(whole),
    marked: matcher.group(named ?? whole) ?? "",
    markedStart: offset + matcher.start(named ?? whole),
  });

  /** The first alternative that fits may stop inside a word where a later one goes on, as in "Jan|January". */
  function finishWord(start: number, short: Found): Found {
    // Before a line's first character, a line break keeps ^ true.
    const before = line[start - 1] ?? "\n";
    const matcher = rule.toWordEnd.matcher(before + line.slice(start, start + LONGEST_MATCH + 1));
    const found = matcher.lookingAt() ? read(matcher, start - 1, 1) : short;
    return found.end > short.end ? found : short;
  }

  for (let from = 0; from < line.length; ) {
    // With the character before it, for the sake of ^ and \b.
    const [offset, limit] = [Math.max(0, from - 1), from + STEP];
    const matcher = rule.regex.matcher(line.slice(offset, limit + LONGEST_MATCH + 1));
    while (from < Math.min(limit, line.length) && matcher.find(from - offset)) {
      const start = offset + matcher.start();
      if (start >= limit) break;
      const startsWord = !isInsideWord(line, start);
      let found = read(matcher, offset, 0);
      if (startsWord && isInsideWord(line, found.end)) found = finishWord(start, found);
      const { end, marked, markedStart } = found;
      if (end > start && startsWord && !isInsideWord(line, end)) {
        const first = markedStart + marked.length - marked.trimStart().length;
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
