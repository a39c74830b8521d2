import type { Delegate } from "@nomen/experiments/internal";
import type { ConnectOptions } from "../connect.js";
import { openDispatcher } from "../dispatcher.js";
import { createPacker, type RunPaths } from "./run-task.js";

/** Gives an experiment the way to have its runs made by workers, and withdraws those that are left when it ends. */
export async function withQueue<Result>(
  { data, wordVectors, ...options }: ConnectOptions & RunPaths,
  experiment: (delegate: Delegate) => Promise<Result>,
): Promise<Result> {
  const dispatcher = await openDispatcher(options);
  const pack = createPacker({ data, wordVectors });
  try {
    return await experiment(async (name, order) => dispatcher.run("run", name, await pack(order)));
  } finally {
    await dispatcher.close();
  }
}
