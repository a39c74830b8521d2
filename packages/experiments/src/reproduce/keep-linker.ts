import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { NomenError } from "@nomen/core";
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
  if (!isKept) await finishLinker({ ...options, ...(await plan()), out });
  return out;
}

/** Trains a linker into `out`, going on from where an earlier call was stopped. */
export async function finishLinker(options: LinkerTrainingOptions & { out: string }): Promise<void> {
  const checkpoint = `${options.out}.checkpoint`;
  const { linker } = await trainLinker({ ...options, resume: existsSync(checkpoint) }).catch(
    async (error: unknown) => {
      if (!(error instanceof NomenError && error.code === "OTHER_RUN")) throw error;
      await rm(checkpoint);
      return trainLinker(options);
    },
  );
  linker.dispose();
}
