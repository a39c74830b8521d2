import { InputError } from "@nomen/core";
import { streamDocuments } from "@nomen/datasets";

/** The entities of AIDA's training set, or undefined if the user has no copy of it. */
export async function readAidaIds(signal?: AbortSignal): Promise<Set<string> | undefined> {
  const ids = new Set<string>();
  try {
    for await (const { entities = [] } of streamDocuments("aida:train", { signal })) {
      for (const { link } of entities) if (link?.id) ids.add(link.id);
    }
  } catch (error) {
    if (error instanceof InputError && error.code === "MISSING_DATA_SET") return undefined;
    throw error;
  }
  return ids;
}
