import { accessSync } from "node:fs";
import { resolve } from "node:path";
import { describeCause, InputError, NomenError, unreadableFile } from "@nomen/core";
import { NameIndex, openKnowledgeBase } from "@nomen/knowledge";
import { type Linker, loadLinker } from "@nomen/linking";
import type { AnnotatedDocument, Component } from "../component.js";
import { findNames } from "../names/find-names.js";
import { NameLinker } from "../names/name-linker.js";
import { type BuiltInOptions, hasModel } from "../options.js";
import { addAliases } from "./aliases.js";
import { groupUnlinked } from "./groups.js";

/** The two components that read the knowledge base. */
export interface Linking {
  /** Undefined unless it is in use. */
  aliases: Component["annotate"] | undefined;
  /** The types of the names that it finds with no model, as they were at the start. */
  types: readonly string[];
  linker: Component["annotate"];
  check(): Promise<void>;
  dispose(): Promise<void>;
}

/** The knowledge base and the linker follow their file by themselves. This says when they no longer can. */
export async function openLinking(kb: string, options: BuiltInOptions): Promise<Linking> {
  const {
    linker: folder,
    wordVectors,
    threshold,
    top,
    device,
    threads,
    onProgress,
    onWarning,
    signal,
  } = options;
  const knowledgeBase = openKnowledgeBase(kb, { onWarning });
  const path = knowledgeBase.prefetch ? undefined : resolve(kb);
  // A service can still link what rules or citations find.
  const hasFinder = hasModel(options) || (!path && (options.rules !== undefined || options.citations));
  const { aliases = !hasFinder, anyCase = !hasModel(options) } = options;
  if (!path && aliases) {
    knowledgeBase.close();
    const need = options.aliases ? "aliases needs" : "with no model or rules, finding entities needs";
    throw new InputError("BAD_SETTING", `${need} a list of all names, and ${kb} can only be searched`);
  }
  let checked = { revision: knowledgeBase.revision(), result: Promise.resolve() };
  const settings = { folder, wordVectors, device, threads, onProgress, onWarning, signal };
  let indexed: { revision: number; names: NameIndex; linker: NameLinker } | undefined;
  let linker: Linker;
  try {
    if (aliases && anyCase) currentNames();
    linker = await loadLinker({ knowledgeBase, ...settings });
  } catch (error) {
    knowledgeBase.close();
    throw error;
  }
  const underWay = new Set<Promise<unknown>>();

  function currentNames(): NonNullable<typeof indexed> {
    const revision = knowledgeBase.revision();
    if (indexed?.revision !== revision) {
      const names = new NameIndex(knowledgeBase.entities());
      indexed = { revision, names, linker: new NameLinker(names, knowledgeBase) };
    }
    return indexed;
  }

  async function link(document: AnnotatedDocument, signal: AbortSignal): Promise<AnnotatedDocument> {
    const judge = () => linker.link(document, { threshold, top, signal });
    const isByName = indexed && !hasModel(options) && folder === undefined && threshold === undefined;
    return isByName ? currentNames().linker.link(document, judge) : judge();
  }

  function addNames(document: AnnotatedDocument): AnnotatedDocument {
    if (!anyCase) return addAliases(document, knowledgeBase);
    const found = findNames(document, currentNames().names, knowledgeBase);
    return { ...document, entities: [...document.entities, ...found] };
  }

  async function tryFile(path: string): Promise<void> {
    try {
      // SQLite would go on reading a file that has been deleted.
      accessSync(path);
    } catch (error) {
      throw unreadableFile(kb, error);
    }
    await linker.link({ text: "", entities: [] });
  }

  async function check(): Promise<void> {
    const revision = knowledgeBase.revision();
    if (path && revision !== checked.revision) checked = { revision, result: tryFile(path) };
    await checked.result.catch((cause: unknown) => {
      // The next call tries again, since the cause may be a download that failed.
      checked.revision = Number.NaN;
      const message = `the knowledge base has changed, and cannot be used: ${describeCause(cause)}`;
      throw new NomenError("KNOWLEDGE_BASE_UNAVAILABLE", message, { cause });
    });
  }

  function whenUsable<T>(work: () => T | Promise<T>): Promise<T> {
    const result = check()
      .then(work)
      .catch(async (error: unknown) => {
        // A file that broke meanwhile is the better explanation.
        await check();
        throw error;
      });
    underWay.add(result);
    return result.finally(() => underWay.delete(result));
  }

  return {
    aliases: aliases ? (document) => whenUsable(() => addNames(document)) : undefined,
    types: indexed?.names.types ?? [],
    linker: (document, { signal }) =>
      whenUsable(() => groupUnlinked(document, (unlinked) => link(unlinked, signal))),
    check,
    async dispose() {
      await Promise.allSettled(underWay);
      linker.dispose();
      knowledgeBase.close();
    },
  };
}
