/**
 * The only commands of the docs that the tests do not run, by reason. Their flags are still parsed by the
 * program, and their scripts must exist.
 */
export const NOT_RUN: Record<string, RegExp> = {
  "installs or builds": /^(npm|npx|pnpm|pip) /,
  "needs a real service": /^nomen (eurlex fetch |prelabel |.* --kb wikidata\b)/,
  "needs a GPU": /^nomen .* --device (webgpu|cuda)\b/,
  "needs the real encoder under a shipped adapter": /^nomen predict --types /,
  "measures real models on real data":
    /^nomen (bench|reproduce)\b|^(node|python) \S*(scripts|peer)\/|^nomen .* (crossner:|legal\/|few-nerd |genia\/)/,
};
