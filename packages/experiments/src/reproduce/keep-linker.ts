import { existsSync } from "node:fs";
import { join } from "node:path";
import { type LinkerTrainingOptions, trainLinker } from "@nomen/linking";
import type { Workspace } from "./workspace.js";

/** The folder of a run's linker, which is trained only if no earlier call has finished it. */
export async function keepLinker(
  { work, options }: Workspace,
  name: string,
  plan: () => Promise<LinkerTrainingOptions>,
): Promise<string> {
  const out = join(work, name, "linker");
  const isKept = existsSync(out);
  options.onProgress?.({ kind: "run", name: `${name}/linker`, isKept });
  if (!isKept) (await trainLinker({ ...options, ...(await plan()), out })).linker.dispose();
  return out;
}
