import { createHash } from "node:crypto";
import { type FileHandle, open, truncate } from "node:fs/promises";
import { checkFormatVersion, type Document, InputError, type Mention, unwritableFile } from "@nomen/core";
import { type Line, lockFolder, readBatches } from "@nomen/io";
import type { SharedSettings } from "./annotation-handler.js";

const FORMAT = "nomen-queue-checkpoint";
const VERSION = 1;

/** Results in the order of their documents: a header, then a line `[digest of the document, entities]` for each. */
export interface Checkpoint {
  /** The results that it has for the first of these documents. Call it with all documents, in their order. */
  recall(documents: readonly Document[]): Promise<Mention[][]>;
  /** Call it with all results, in their order. It adds those that it did not recall. */
  record(results: readonly [Document, Mention[]][]): Promise<void>;
  close(): Promise<void>;
}

interface Callbacks {
  onWarning: ((message: string) => void) | undefined;
  onResume: ((documents: number) => void) | undefined;
}

const digestOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 22);

/** Files count by their contents, so they may move. */
function identify({ files, ...options }: SharedSettings): string {
  const shared = Object.entries(files).map(([name, { path, digest = path }]) => [name, digest]);
  return digestOf([...Object.entries(options).filter(([, value]) => value !== undefined), ...shared].sort());
}

/** Undefined for a line that a kill or a full disk has torn. */
function parse<T>(line: Line | undefined): T | undefined {
  try {
    return line?.ending === "\n" && !line.isGarbled ? JSON.parse(line.text) : undefined;
  } catch {
    return undefined;
  }
}

async function* linesOf(file: string): AsyncGenerator<Line, undefined> {
  for await (const batch of readBatches(file, { encoding: "utf-8" })) yield* batch;
}

/** An old checkpoint stays as it is until there is a new result to add, so a command that fails at once costs nothing. */
export async function openCheckpoint(
  file: string,
  settings: SharedSettings,
  { onWarning, onResume }: Callbacks,
): Promise<Checkpoint> {
  const unlock = await lockFolder(file);
  const lines = linesOf(file);
  const header = { format: FORMAT, version: VERSION, settings: identify(settings) };
  let handle: FileHandle | undefined;
  /** The length of the part of the file that holds. */
  let bytes = 0;
  let [recalled, recorded] = [0, 0];
  let [isRecalling, isCut] = [false, false];
  let turn: Promise<unknown> = Promise.resolve();

  const fail = (cause: unknown): never => {
    throw unwritableFile(file, cause);
  };

  function stopRecalling(): void {
    if (isRecalling && recalled > 0) onResume?.(recalled);
    isRecalling = false;
  }

  async function close(): Promise<void> {
    stopRecalling();
    await lines.return(undefined);
    await handle?.close();
    unlock();
  }

  async function recall(documents: readonly Document[]): Promise<Mention[][]> {
    const found: Mention[][] = [];
    while (isRecalling && found.length < documents.length) {
      const { value: line } = await lines.next();
      const entry = parse<[string, Mention[]]>(line);
      if (entry?.[0] === digestOf(documents[found.length])) {
        found.push(entry[1]);
        recalled++;
        bytes += Buffer.byteLength(line!.text) + 1;
      } else {
        if (entry)
          onWarning?.(`${file}: document ${recalled + 1} has changed, so the work goes on from there`);
        stopRecalling();
      }
    }
    return found;
  }

  try {
    // Results hold pieces of the texts.
    handle = await open(file, "a", 0o600).catch(fail);
    const { value: first } = await lines.next();
    const old = parse<typeof header>(first);
    if (first && old?.format !== FORMAT)
      throw new InputError("BAD_CHECKPOINT", "is not a checkpoint of the queue; move it away", { file });
    if (old) checkFormatVersion(file, old.version, VERSION);
    isRecalling = old?.settings === header.settings;
    if (isRecalling) bytes = Buffer.byteLength(first!.text) + 1;
    else if (old)
      onWarning?.(`${file} was made with other options, models or rules, so the work starts again`);
  } catch (error) {
    await close();
    throw error;
  }

  return {
    recall(documents) {
      const result = turn.then(() => recall(documents));
      turn = result;
      return result;
    },
    async record(results) {
      const fresh = results.slice(Math.max(0, recalled - recorded));
      recorded += results.length;
      if (fresh.length === 0) return;
      const added: unknown[] = fresh.map(([document, entities]) => [digestOf(document), entities]);
      if (!isCut) {
        // Windows cannot cut a file through a handle that only appends.
        await truncate(file, bytes).catch(fail);
        if (bytes === 0) added.unshift(header);
        isCut = true;
      }
      await handle!.appendFile(added.map((line) => `${JSON.stringify(line)}\n`).join("")).catch(fail);
    },
    close,
  };
}
