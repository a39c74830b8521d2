import { EventEmitter, once } from "node:events";
import type { MessagePort } from "node:worker_threads";
import { type Document, InputError } from "@nomen/core";
import type { Annotator } from "./annotator.js";
import type { FromCall, Job, ToCall } from "./messages.js";
import { packError } from "./packed-error.js";

/** The worker's end of a call. It asks for each document, so that the recogniser can gather them as it likes. */
export async function serveCall(annotator: Annotator, job: Job, port: MessagePort): Promise<void> {
  const cancellation = new AbortController();
  const { signal } = cancellation;
  const answers = new EventEmitter();
  port.on("close", () => cancellation.abort());
  port.on("message", (message: ToCall) => answers.emit(message.kind, message));
  const tell = (message: FromCall): void => port.postMessage(message);

  async function* documents(): AsyncGenerator<Document> {
    for (;;) {
      tell({ kind: "hungry" });
      const [{ document }] = await once(answers, "input", { signal });
      if (!document) return;
      yield document;
    }
  }

  try {
    const run = job === "link" ? annotator.linkAll : annotator.annotateAll;
    if (!run) throw new InputError("NO_KNOWLEDGE_BASE", "linking needs a knowledge base; give kb too");
    for await (const { entities } of run(documents(), { signal })) {
      tell({ kind: "result", entities });
      await once(answers, "taken", { signal });
    }
    tell({ kind: "done" });
  } catch (error) {
    if (!signal.aborted) tell({ kind: "failed", error: packError(error) });
  }
}
