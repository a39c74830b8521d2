import { type AidaData, openAidaData } from "../aida-data.js";
import { keepLinker } from "../keep-linker.js";
import type { Workspace } from "../workspace.js";

/** The folder of the default linker trained on AIDA with seed 0, where `reproduce aida` would keep it too. */
export async function keepAidaSource(workspace: Workspace): Promise<string> {
  let data: AidaData | undefined;
  return keepLinker(workspace, "default-0", async () => {
    data = await openAidaData(workspace.data, workspace.work, workspace.options);
    return { knowledgeBase: data.aida.knowledgeBase, train: data.train, dev: data.aida.sets["aida-a"] };
  }).finally(() => data?.close());
}
