import { join } from "node:path";
import { InputError } from "@nomen/core";
import { openAidaData } from "./aida-data.js";
import type { RunOrder } from "./delegate.js";
import { makeBenchRun, openBench } from "./eurlex/bench-run.js";
import { makeMoclRun } from "./mocl/make-mocl-run.js";
import { makeAidaRun } from "./reproduce-aida.js";
import type { RunOptions } from "./workspace.js";

interface OrderOptions extends Pick<RunOptions, "device" | "threads" | "wordVectors"> {
  /** For the linkers. The recognisers' sets are found by name. */
  data?: string;
  /** Where knowledge bases are built, once. */
  work: string;
  onWarning?: (message: string) => void;
}

/** The other end of a `Delegate`. */
export async function makeOrderedRun(order: RunOrder, given: OrderOptions): Promise<unknown> {
  const { data, work, wordVectors, onWarning, ...machine } = given;
  if (order.experiment === "mocl") return makeMoclRun(order.run, { ...machine, onWarning });
  if (data === undefined)
    throw new InputError("MISSING_DATA_SET", "name this machine's copy of the sets with NOMEN_DATA");

  const options = { ...machine, wordVectors };
  if (order.experiment === "eurlex") {
    const bench = await openBench({ data, work, options }, order.set);
    return makeBenchRun(bench, order.run, options).finally(() => bench.knowledgeBase.close());
  }
  const aida = await openAidaData(data, work, options);
  return makeAidaRun(aida, order, join(work, "run"), options).finally(() => aida.close());
}
