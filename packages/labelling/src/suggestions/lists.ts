import { type Document, InputError, type Mention } from "@nomen/core";
import type { KnowledgeBase } from "@nomen/knowledge";
import type { Pipeline } from "@nomen/pipeline";
import type { Settings } from "../options.js";
import type { Entry, Mark } from "../views.js";

const ENTRIES_SHOWN = 8;

/** The rules and the knowledge base. A fault in their files is thrown at once, and the linker then loads meanwhile. */
export class Lists {
  readonly #settings: Settings;
  readonly #closing = new AbortController();
  #knowledgeBase: KnowledgeBase | undefined;
  #rules: Pipeline | undefined;
  #linking: Pipeline | undefined;
  #loading: Promise<void> | undefined;
  #lastWarning: string | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async open(): Promise<void> {
    const { kb, rules, threads, onWarning, signal } = this.#settings;
    if (kb === undefined && rules === undefined) return;
    const { loadPipeline } = await import("@nomen/pipeline");
    if (rules !== undefined) this.#rules = await loadPipeline({ rules, worker: false, onWarning, signal });
    if (kb === undefined) return;
    this.#knowledgeBase = (await import("@nomen/knowledge")).openKnowledgeBase(kb);
    if (this.#knowledgeBase.prefetch)
      throw new InputError(
        "BAD_SETTING",
        `labelling needs a list of all names, and ${kb} can only be searched`,
      );
    this.#loading = loadPipeline({ kb, groups: false, threads, onWarning, signal: this.#closing.signal })
      .then((pipeline) => {
        this.#linking = pipeline;
      }, this.#warn)
      .finally(() => {
        this.#loading = undefined;
      });
  }

  get isLoading(): boolean {
    return this.#loading !== undefined;
  }

  get canLink(): boolean {
    return this.#knowledgeBase !== undefined;
  }

  async find(document: Document): Promise<{ ruled: Mention[]; listed: Mention[] }> {
    const run = async (pipeline: Pipeline | undefined): Promise<Mention[]> =>
      (await pipeline?.annotate(document).catch(this.#warn))?.entities ?? [];
    return { ruled: await run(this.#rules), listed: await run(this.#linking) };
  }

  /** Gives a link to each mark that has none. */
  async link(document: Document, marks: readonly Mark[]): Promise<readonly Mark[]> {
    if (!this.#linking || marks.every(({ link }) => link)) return marks;
    const entities = marks.map((mark) => ({ ...mark, text: document.text.slice(mark.start, mark.end) }));
    const linked = await this.#linking.link({ ...document, entities }).catch(this.#warn);
    return marks.map((mark) => ({
      ...mark,
      link:
        mark.link ??
        linked?.entities.find(({ start, end }) => start === mark.start && end === mark.end)?.link,
    }));
  }

  /** The entries that have this id or name, and then those with a similar name. */
  search(name: string): Entry[] {
    const knowledgeBase = this.#knowledgeBase;
    if (!knowledgeBase) return [];
    const limit = ENTRIES_SHOWN;
    const found = [
      knowledgeBase.entity(name) ?? [],
      knowledgeBase.lookup(name, { limit }),
      knowledgeBase.search(name, { limit }),
    ];
    const entries = new Map(found.flat().map(({ id, title = id, type }) => [id, { id, title, type }]));
    return [...entries.values()].slice(0, limit);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#loading;
    await Promise.all([this.#rules?.dispose(), this.#linking?.dispose()]);
    this.#knowledgeBase?.close();
  }

  readonly #warn = ({ message }: Error): undefined => {
    if (!this.#closing.signal.aborted && message !== this.#lastWarning)
      this.#settings.onWarning(`the list or the rules could not suggest entities: ${message}`);
    this.#lastWarning = message;
  };
}
