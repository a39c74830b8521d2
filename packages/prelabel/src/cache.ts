import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { unwritableFile } from "@nomen/core";
import { writeFileAtomic } from "@nomen/io";
import { formatAnswer, type NamedEntity, parseAnswer } from "./answer.js";

/** One file for each answer, named by a hash of its question. It holds the entities, and nothing else of the reply. */
export interface Cache {
  read(question: unknown): Promise<NamedEntity[] | undefined>;
  write(question: unknown, answer: readonly NamedEntity[]): Promise<void>;
}

export async function openCache(folder: string): Promise<Cache> {
  const fail = (cause: unknown): never => {
    throw unwritableFile(folder, cause);
  };
  // Entities are pieces of the texts.
  const makeFolder = (path: string): Promise<unknown> =>
    mkdir(path, { recursive: true, mode: 0o700 }).catch(fail);
  function fileOf(question: unknown): string {
    const hash = createHash("sha256").update(JSON.stringify(question)).digest("hex");
    return join(folder, hash.slice(0, 2), `${hash.slice(2)}.json`);
  }

  await makeFolder(folder);
  return {
    // One that is missing or damaged is asked for again.
    read: (question) => readFile(fileOf(question), "utf8").then(parseAnswer, () => undefined),
    async write(question, answer) {
      const file = fileOf(question);
      await makeFolder(dirname(file));
      await writeFileAtomic(file, formatAnswer(answer)).catch(fail);
    },
  };
}
