import { existsSync, rmSync } from "node:fs";
import { InputError } from "@nomen/core";
import { lockFolder } from "@nomen/io";
import { addPage, createApp, listen } from "@nomen/server/internal";
import { addApi } from "./add-api.js";
import { type LabellingOptions, resolveOptions } from "./options.js";
import { addDocuments } from "./project/add-documents.js";
import { Project } from "./project/project.js";
import { Session } from "./session.js";
import { Lists } from "./suggestions/lists.js";
import { matchType } from "./suggestions/merge.js";
import type { Counts } from "./views.js";

export interface Labelling {
  /** Where the page is, such as `http://127.0.0.1:8090`. */
  readonly url: string;
  /** Whether only this machine can reach it. */
  readonly isLoopback: boolean;
  /** How far the labelling has come. */
  counts(): Counts;
  /** Stops the server and any training. Every answer is stored already. */
  close(): Promise<void>;
}

// The same path from src and from dist.
const PAGE = new URL("../dist/page/", import.meta.url);
const MAX_BODY = 1_000_000;

/** Resolves once the page can show a sentence. Models load and train meanwhile, in processes of their own. */
export async function startLabelling(options: LabellingOptions): Promise<Labelling> {
  const settings = await resolveOptions(options);
  const { project: path } = settings;
  /** What closes each thing that was opened. */
  const closers: (() => unknown)[] = [await lockFolder(path)];
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closed ??= (async () => {
      for (const closer of closers.reverse()) await closer();
    })();
    return closed;
  };

  try {
    const lists = new Lists(settings);
    closers.push(() => lists.close());
    await lists.open();

    // A start that fails leaves no new project behind.
    let isUnused = !existsSync(path);
    closers.push(() => isUnused && rmSync(path, { force: true }));
    const project = await Project.open(path, settings.heldOut);
    closers.push(() => project.file.close());
    project.setTypes([...project.types, ...settings.types.filter((type) => !matchType(type, project.types))]);
    await addDocuments(project, settings);
    if (project.counts.sentences === 0) {
      const cause = isUnused
        ? "there is no such project, and no sentence to make it from"
        : "has no sentences";
      throw new InputError("EMPTY_FILE", `${cause}; name files that hold some text`, { file: path });
    }

    const session = new Session(project, lists, settings);
    const app = createApp(MAX_BODY);
    addApi(app, session, settings);
    await addPage(app, PAGE);
    closers.push(() => session.learner.close());
    await session.learner.start();
    const server = await listen(app, settings.host, settings.port);
    closers.push(server.close);
    isUnused = false;
    return { url: server.url, isLoopback: server.isLoopback, counts: () => project.counts, close };
  } catch (error) {
    await close();
    throw error;
  }
}
