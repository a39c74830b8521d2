import { badOption, InputError } from "@nomen/core";
import type { LoadOptions } from "@nomen/recognition";
import { z } from "zod";
import type { Component } from "./component.js";

/** In the order in which they run. The user's rules and a citation's number are surer than any model. */
export const BUILT_IN_NAMES = ["rules", "citations", "recogniser", "aliases", "groups", "linker"] as const;
export type BuiltInName = (typeof BUILT_IN_NAMES)[number];

export interface CustomComponent extends Component {
  /** The built-in component that it runs before, whether or not that one is in use. Without it, it runs last. */
  before?: BuiltInName;
}

export interface PipelineOptions extends LoadOptions {
  /** A recogniser's folder, or a token classifier on the hub. Without this or `types`, no model is loaded. */
  model?: string;
  /** The names of the types to find, such as "writer" and "book", with no trained model. */
  types?: readonly string[];
  /** With `types`, the folder of an entity adapter that has a cloze. The default is the shipped one. */
  entityAdapter?: string;
  /** A file of JSON lines, each `{label, pattern}` or `{label, regex}`. Its matches win over all other mentions. */
  rules?: string;
  /**
   * A knowledge base's file. Without it, entities are found but not linked. If there is no such file, "wikidata", or
   * "wikidata:de" for a language, sends the mentions' names to Wikidata.
   */
  kb?: string;
  /** A trained linker's folder. Without it, links come from priors, names and context. */
  linker?: string;
  /** Where the knowledge base's word vectors are, if they came from a file or folder. */
  wordVectors?: string;
  /** A link's id is null when its confidence is below this. 0 links whatever has a candidate. */
  threshold?: number;
  /** How many ranked candidates a link lists. */
  top?: number;
  /**
   * Adds the knowledge base's names where nothing else was found. Such a mention has no confidence. It is on by default
   * when there is no model.
   */
  aliases?: boolean;
  /** Has `aliases` find names in any letter case, but not as common words. It is on by default when there is no model. */
  anyCase?: boolean;
  /**
   * Adds citations of EU law, with their CELEX ids, in place of any entity that they overlap. Those that the
   * text does not settle go to the linker, if there is a knowledge base.
   */
  citations?: boolean;
  /**
   * Adds each use of an acronym or a term that the text defines for a mention, and gives the mentions of one thing
   * one `group`. It is on by default when there is a knowledge base.
   */
  groups?: boolean;
  /** Components of your own. They run on your thread, so they may use anything in your program. */
  components?: readonly CustomComponent[];
  /** Gives each mention a `foundBy`: the name of the component that found it. */
  foundBy?: boolean;
  /** Whether the models compute in a worker thread. They do by default, except with a `tagger`, which is code. */
  worker?: boolean;
  onWarning?: (message: string) => void;
}

/** What the built-in components are made from. */
export type BuiltInOptions = Omit<PipelineOptions, "components" | "foundBy">;

const path = z.string("a path").min(1);
const flag = z.boolean("true or false");
const callback = z.custom((value) => typeof value === "function", "a function");
const isComponent = (value: Partial<CustomComponent> | undefined): boolean =>
  typeof value?.name === "string" && value.name !== "" && typeof value.annotate === "function";
const TYPES = 'a list of names, such as ["writer", "book"]';
const COMPONENTS = "a list of objects, each with a name and an annotate function";

const linkingSettings = {
  linker: path,
  wordVectors: path,
  threshold: z.number("a number from 0 to 1").min(0).max(1),
  top: z.int("a whole number from 0").min(0),
  aliases: flag,
  anyCase: flag,
};
const schema = z
  .strictObject(
    {
      model: z.string("a folder or a name on the hub").min(1),
      types: z.array(z.string(TYPES).regex(/\S/), TYPES).min(1),
      entityAdapter: path,
      rules: path,
      kb: path,
      ...linkingSettings,
      citations: flag,
      groups: flag,
      components: z.array(z.custom(isComponent as (value: unknown) => boolean, COMPONENTS), COMPONENTS),
      foundBy: flag,
      worker: flag,
      tagger: callback,
      base: path,
      precision: z.literal([8, 32], "8 or 32"),
      // The runtime checks these two.
      device: z.unknown(),
      threads: z.unknown(),
      onProgress: callback,
      onWarning: callback,
      signal: z.instanceof(AbortSignal, { error: "an AbortSignal" }),
    },
    "an object",
  )
  .partial();

export const hasModel = ({ model, types }: BuiltInOptions): boolean => (model ?? types) !== undefined;

/** Refuses what would otherwise be ignored, or fail only once a model has loaded. */
export function checkOptions(options: PipelineOptions): void {
  const issue = schema.safeParse(options).error?.issues[0];
  if (issue) throw badOption(issue, Object.keys(schema.shape));
  const refuse = (message: string): InputError => new InputError("BAD_SETTING", message);

  const { model, types, entityAdapter, tagger } = options;
  const { rules, citations, aliases, anyCase } = options;
  if (!hasModel(options)) {
    if (rules === undefined && !citations && (options.kb === undefined || aliases === false))
      throw refuse("say what finds the entities: model, types, rules, citations, or the names in kb");
    const idle = (["tagger", "base", "precision"] as const).find((name) => options[name] !== undefined);
    if (idle) throw refuse(`${idle} is for a model; give model too`);
  }
  if (anyCase && !(aliases ?? !hasModel(options))) throw refuse("anyCase goes with aliases; give that too");
  if (model !== undefined && types !== undefined)
    throw refuse("a model has types of its own; give either model or types");
  if (entityAdapter !== undefined && !types)
    throw refuse("entityAdapter goes with types, and not with model");
  if (tagger && types) throw refuse("tagger goes with model, and not with types");

  const given = Object.entries(options).find(
    ([name, value]) => Object.hasOwn(linkingSettings, name) && value !== undefined && value !== false,
  );
  if (given && options.kb === undefined)
    throw refuse(`${given[0]} is for linking, which needs a knowledge base; give kb too`);
  if (tagger && options.worker)
    throw refuse("a tagger is code, which cannot be sent to a worker thread; leave worker out");

  const names = new Set<string>(BUILT_IN_NAMES.filter((name) => name !== "rules" || rules !== undefined));
  for (const { name, before } of options.components ?? []) {
    if (names.has(name)) throw refuse(`the name "${name}" is taken by another component`);
    names.add(name);
    if (before !== undefined && !BUILT_IN_NAMES.includes(before))
      throw refuse(`the component "${name}" can run before ${BUILT_IN_NAMES.join(", ")}; not "${before}"`);
  }
}
