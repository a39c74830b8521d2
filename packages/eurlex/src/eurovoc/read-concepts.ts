import { InputError } from "@nomen/core";
import { nameOf, readLines } from "@nomen/datasets/internal";
import type { Concept } from "./concept.js";

export interface ReadEurovocOptions {
  /** Two letters. By default English, or the one language of an XML file. */
  language?: string;
  signal?: AbortSignal;
}

export async function readConcepts(path: string, options: ReadEurovocOptions = {}): Promise<Concept[]> {
  const [file, language] = [nameOf(path), options.language?.toLowerCase()];
  let text = "";
  for await (const line of readLines(path, options.signal)) text += `${line.text}\n`;
  // Loaded here so that those who only find citations wait for no parser.
  const concepts = text.trimStart().startsWith("<")
    ? (await import("./parse-descriptors-xml.js")).parseDescriptorsXml(text, file, language)
    : (await import("./parse-skos-yaml.js")).parseSkosYaml(text, file, language);
  if (concepts.length === 0) {
    const message = "has no EuroVoc concept; give SKOS as YAML, or a file of descriptors such as desc_en.xml";
    throw new InputError("BAD_EUROVOC", message, { file });
  }
  return concepts;
}
