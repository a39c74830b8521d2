import { describeCause, InputError, type Place } from "@nomen/core";
import { nameOf, quote, readBatches, readJsonRecords } from "@nomen/io";
import { RE2JS } from "re2js";

/** What a rule says of the text that it matches. */
export interface Label {
  type: string;
  id: string | undefined;
  /** The rule's place in its file, since the earlier of two equal matches wins. */
  order: number;
}

export interface PhraseRule extends Label {
  tokens: { text: string; isAnyCase: boolean }[];
}

export interface RegexRule extends Label {
  regex: RE2JS;
}

export type Rule = PhraseRule | RegexRule;

type Refuse = (message: string) => InputError;

const FIELDS = ["label", "pattern", "regex", "id"];
const EXAMPLE = '{"label": "product", "pattern": "Acme Drill"}';

/** JSON lines in the form of spaCy's entity ruler, with `regex` as a third kind beside its two kinds of `pattern`. */
export async function readRules(path: string, signal?: AbortSignal): Promise<Rule[]> {
  const file = nameOf(path);
  const rules: Rule[] = [];
  const source = { file, batches: readBatches(path, { signal }), reject };
  for await (const { value, place } of readJsonRecords(source))
    rules.push(toRule(value, rules.length, place));
  if (rules.length > 0) return rules;
  throw new InputError("BAD_RULE", `has no rules; write one on each line, such as ${EXAMPLE}`, { file });
}

function reject(error: unknown): never {
  if (error instanceof InputError && /escape/i.test(error.message))
    error.message += String.raw`; JSON doubles each backslash, as in "\\d+"`;
  throw error;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";

function toRule(value: unknown, order: number, place: Place): Rule {
  const refuse: Refuse = (message) => new InputError("BAD_RULE", message, place);
  if (!isObject(value)) throw refuse(`a rule must be an object, such as ${EXAMPLE}`);
  const fields = new Map(
    Object.entries(value)
      .filter(([, given]) => given !== null)
      .map(([name, given]) => [name.trim().toLowerCase(), given]),
  );
  const unknown = [...fields.keys()].find((name) => !FIELDS.includes(name));
  if (unknown !== undefined)
    throw refuse(`a rule has no field ${quote(unknown)}; its fields are ${FIELDS.join(", ")}`);
  const [type, pattern, regex, id] = FIELDS.map((name) => fields.get(name));
  if (!isText(type)) throw refuse('the rule needs a "label", which is the type of what it finds');
  if (id !== undefined && typeof id !== "string" && !Number.isSafeInteger(id))
    throw refuse('"id" must be a string');
  if ((pattern === undefined) === (regex === undefined))
    throw refuse('the rule needs either a "pattern" or a "regex"');

  const label = { type: type.trim(), id: String(id ?? "").trim() || undefined, order };
  if (regex !== undefined) return { ...label, regex: compile(regex, refuse) };
  if (isText(pattern)) return { ...label, tokens: [{ text: pattern, isAnyCase: false }] };
  if (!Array.isArray(pattern) || pattern.length === 0)
    throw refuse('"pattern" must be a phrase, or a list of tokens such as [{"LOWER": "acme"}]');
  return { ...label, tokens: pattern.map((token, index) => toToken(token, index + 1, refuse)) };
}

function toToken(token: unknown, number: number, refuse: Refuse): PhraseRule["tokens"][number] {
  const unsupported = (what: string): InputError =>
    refuse(
      `token ${number} ${what}; a token can only have one of TEXT, ORTH and LOWER, with a string. ` +
        'Write a "regex" for anything else',
    );
  const attributes = isObject(token) ? Object.entries(token) : [];
  const other = attributes.find(([name]) => !/^(text|orth|lower)$/i.test(name));
  if (other) throw unsupported(`uses ${quote(other[0])}, which is not supported`);
  if (attributes.length !== 1) throw unsupported(`has ${attributes.length} attributes`);
  const [name, text] = attributes[0]!;
  if (!isText(text)) throw unsupported(`has no word for its ${name}`);
  return { text, isAnyCase: name.toLowerCase() === "lower" };
}

function compile(regex: unknown, refuse: Refuse): RE2JS {
  if (!isText(regex)) throw refuse('"regex" must be a string that is not empty');
  if (regex.includes("\b"))
    throw refuse(String.raw`the regex holds a backspace, which is what "\b" means in JSON; write "\\b"`);
  try {
    return RE2JS.compile(RE2JS.translateRegExp(regex));
  } catch (error) {
    const remedy = /\(\?<?[=!]|\\[1-9k]/.test(regex)
      ? "; lookarounds and backreferences are not supported, but (?<entity>...) marks a part of a match"
      : "";
    throw refuse(`the regex cannot be used: ${describeCause(error)}${remedy}`);
  }
}
