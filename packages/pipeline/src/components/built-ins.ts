import { type AnnotatedDocument, type Component, runComponents } from "../component.js";
import { BUILT_IN_NAMES, type BuiltInName, type BuiltInOptions, hasModel } from "../options.js";

/** The built-in components of one pipeline, on this thread or another. */
export interface BuiltIns {
  /** Those that are in use, in order. */
  readonly names: readonly BuiltInName[];
  readonly types: readonly string[];
  run(
    names: readonly BuiltInName[],
    document: AnnotatedDocument,
    signal: AbortSignal,
  ): Promise<AnnotatedDocument>;
  /** Links mentions that the caller brought, which may overlap. */
  link(document: AnnotatedDocument, signal: AbortSignal): Promise<AnnotatedDocument>;
  check(signal: AbortSignal): Promise<void>;
  dispose(): Promise<void>;
}

/** A component's code is imported only if it is in use, so that a pipeline starts quickly. */
export async function openBuiltIns(options: BuiltInOptions): Promise<BuiltIns> {
  const components: Partial<Record<BuiltInName, Component["annotate"]>> = {};
  const { kb, groups = kb !== undefined } = options;
  const rules =
    options.rules === undefined
      ? undefined
      : await (await import("./rules.js")).openRules(options.rules, options);
  components.rules = rules?.annotate;
  if (groups) components.groups = (await import("./groups.js")).addGroups;

  // The knowledge base opens before the model, so that a typo in its path costs no download.
  const linking = kb === undefined ? undefined : await (await import("./linker.js")).openLinking(kb, options);
  components.linker = linking?.linker;
  components.aliases = linking?.aliases;

  const recogniser = hasModel(options)
    ? await (await import("./recogniser.js")).openRecogniser(options).catch(async (error) => {
        await linking?.dispose();
        throw error;
      })
    : undefined;
  components.recogniser = recogniser?.annotate;
  if (options.citations) {
    const { addCitations, keepParties } = await import("./citations.js");
    components.citations = addCitations(linking?.linker);
    components.recogniser &&= keepParties(components.recogniser);
  }

  return {
    names: BUILT_IN_NAMES.filter((name) => components[name]),
    types: [...new Set([...(recogniser?.types ?? linking?.types ?? []), ...(rules?.types ?? [])])].sort(),
    run: (names, document, signal) =>
      runComponents(
        names.map((name) => ({ name, annotate: components[name]!, recognises: name === "recogniser" })),
        document,
        signal,
      ),
    link: async (document, signal) => components.linker!(document, { signal }),
    check: async () => linking?.check(),
    async dispose() {
      await Promise.all([recogniser?.dispose(), linking?.dispose()]);
    },
  };
}
