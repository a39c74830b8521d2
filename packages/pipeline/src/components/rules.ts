import type { Mention } from "@nomen/core";
import { readingView } from "@nomen/tokenization";
import type { AnnotatedDocument } from "../component.js";
import { matchRegex } from "../rules/match-regex.js";
import { PhraseMatcher, type RuleMatch } from "../rules/phrase-matcher.js";
import { type ReadRulesOptions, readRules } from "../rules/read-rules.js";

export interface Rules {
  types: string[];
  annotate(document: AnnotatedDocument): AnnotatedDocument;
}

/** As in spaCy, the longer of two matches wins, and then the earlier. The pipeline drops those that lose. */
const byPriority = (a: RuleMatch, b: RuleMatch): number =>
  b.end - b.start - (a.end - a.start) || a.start - b.start || a.label.order - b.label.order;

export async function openRules(file: string, options: ReadRulesOptions): Promise<Rules> {
  const rules = await readRules(file, options);
  const phrases = new PhraseMatcher(rules.filter((rule) => "tokens" in rule));
  const regexes = rules.filter((rule) => "regex" in rule);
  return {
    types: [...new Set(rules.map(({ type }) => type))],
    annotate(document) {
      const view = readingView(document);
      const found: Mention[] = [];
      for (const { 0: line, index } of view.text.matchAll(/[^\n\f]+/g)) {
        const matches = [...phrases.match(line), ...regexes.flatMap((rule) => [...matchRegex(rule, line)])];
        for (const { label, ...match } of matches.sort(byPriority)) {
          const { start, end } = view.locate({ start: index + match.start, end: index + match.end });
          const link = label.id === undefined ? {} : { link: { id: label.id } };
          found.push({ start, end, text: document.text.slice(start, end), type: label.type, ...link });
        }
      }
      return { ...document, entities: [...document.entities, ...found] };
    },
  };
}
