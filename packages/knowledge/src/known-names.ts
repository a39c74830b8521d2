import { foldWords, joinWords } from "./fold-name.js";
import type { KnowledgeBase } from "./knowledge-base.js";
import { beforeUnfinishedForm, dropLegalForms, mayDropForm } from "./legal-forms.js";
import { connectionOf } from "./open-knowledge-base.js";

const SPELLINGS = `
  SELECT DISTINCT json_array(name, type) AS row FROM names CROSS JOIN entities ON number = entity WHERE key = ?`;
const HAS_PREFIX = "SELECT 1 AS value FROM names WHERE key >= ?1 AND key < ?1 || char(0x10ffff) LIMIT 1";

/** Whether a text is a name, but for case, accents, punctuation and legal form. Its words must be the name's. */
export function hasAlias(knowledgeBase: KnowledgeBase, text: string): boolean {
  const words = foldWords(text);
  const stem = dropLegalForms(words);
  // Keys have no blanks, and in running text "a bout" must not be taken for About.
  return connectionOf(knowledgeBase)
    .rows<[string, string | null]>(SPELLINGS, [joinWords(stem)])
    .some(
      ([name, type]) =>
        dropLegalForms(foldWords(name)).join(" ") === stem.join(" ") && mayDropForm(words, name, type),
    );
}

/** False when a text neither is a name nor starts one, so that a scan of running text can move on. */
export function hasAliasPrefix(knowledgeBase: KnowledgeBase, text: string): boolean {
  const words = foldWords(text);
  if (words.length === 0) return false;
  if (connectionOf(knowledgeBase).value(HAS_PREFIX, [joinWords(dropLegalForms(words))])) return true;
  // The text may stop inside a legal form, which keys lack: "Acme GmbH &", "Acme S.", "OOO".
  const before = beforeUnfinishedForm(words);
  return before !== undefined && (before.length === 0 || hasAlias(knowledgeBase, before.join(" ")));
}
