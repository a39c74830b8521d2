import { describeCause, describePlace, InputError, type Place } from "@nomen/core";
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

export interface ReadRulesOptions {
  signal?: AbortSignal;
  onWarning?: (message: string) => void;
}

type Refuse = (message: string) => InputError;

const FIELDS = ["label", "pattern", "regex", "id"];
const EXAMPLE = '{"label": "product", "pattern": "Acme Drill"}';

/** JSON lines in the form of spaCy's entity ruler, with `regex` as a third kind beside its two kinds of `pattern`. */
export async function readRules(path: string, { signal, onWarning }: ReadRulesOptions = {}): Promise<Rule[]> {
  const file = nameOf(path);
  const rules: Rule[] = [];
  const known = new Set(FIELDS);
  const source = { file, batches: readBatches(path, { signal }), reject };
  for await (const { value, place } of readJsonRecords(source)) {
    const fields = fieldsOf(value, place);
    rules.push(toRule(fields, rules.length, place));
    // spaCy ignores them too, but one such as "flags" was meant to have an effect.
    for (const name of fields.keys()) {
      if (!known.has(name)) onWarning?.(`${describePlace(place)}: the field ${quote(name)} has no effect`);
      known.add(name);
    }
  }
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

function fieldsOf(value: unknown, place: Place): Map<string, unknown> {
  if (!isObject(value))
    throw new InputError("BAD_RULE", `a rule must be an object, such as ${EXAMPLE}`, place);
  const given = Object.entries(value).filter(([, each]) => each !== null);
  return new Map(given.map(([name, each]) => [name.trim().toLowerCase(), each]));
}

function toRule(fields: ReadonlyMap<string, unknown>, order: number, place: Place): Rule {
  const refuse: Refuse = (message) => new InputError("BAD_RULE", message, place);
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
