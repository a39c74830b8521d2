import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { RunOrder } from "@nomen/experiments/internal";
import { findShared, type SharedFile, shareFile } from "../shared-file.js";

/** An order as it travels, with what stands for the paths in it. */
export interface RunTask {
  order: RunOrder;
  /** The dispatcher's folder of sets, for a worker that has none of its own. */
  data?: string;
  encoder?: SharedFile;
  wordVectors?: SharedFile;
  /** The files of the linker to start from, in base64. They are small, and every run must start from the same. */
  linker?: Record<string, string>;
}

export interface RunPaths {
  data?: string;
  wordVectors?: string;
}

export function createPacker({ data, wordVectors }: RunPaths): (order: RunOrder) => Promise<RunTask> {
  const shared = new Map<string, Promise<SharedFile>>();
  function share(path: string | undefined): Promise<SharedFile> | undefined {
    if (path === undefined) return undefined;
    if (!shared.has(path)) shared.set(path, shareFile(path, { mayBeName: true }));
    return shared.get(path);
  }

  return async (order) => ({
    order,
    data: data && resolve(data),
    encoder: await share(order.experiment === "mocl" ? order.run.settings.encoder : undefined),
    wordVectors: await share(wordVectors),
    linker: order.experiment === "eurlex" && order.run.from ? await readFolder(order.run.from) : undefined,
  });
}

/** The order and the paths as they are on this machine. */
export async function unpackTask(task: RunTask, scratch: string): Promise<RunPaths & { order: RunOrder }> {
  const order = structuredClone(task.order);
  if (order.experiment === "mocl" && task.encoder)
    order.run.settings.encoder = await findShared(task.encoder);
  if (order.experiment === "eurlex" && task.linker) {
    order.run.from = await mkdtemp(join(scratch, "linker-"));
    for (const [name, content] of Object.entries(task.linker))
      await writeFile(join(order.run.from, basename(name)), content, "base64");
  }
  return {
    order,
    data: process.env.NOMEN_DATA || (task.data && existsSync(task.data) ? task.data : undefined),
    wordVectors: task.wordVectors && (await findShared(task.wordVectors)),
  };
}

async function readFolder(folder: string): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const entry of await readdir(folder, { withFileTypes: true }))
    if (entry.isFile()) files[entry.name] = await readFile(join(folder, entry.name), "base64");
  return files;
}
