import { type Document, InputError, NomenError } from "@nomen/core";
import {
  type AnnotatedDocument,
  type AnnotateOptions,
  type Component,
  runComponents,
  type Step,
} from "./component.js";
import { type BuiltIns, openBuiltIns } from "./components/built-ins.js";
import { mapInOrder } from "./map-in-order.js";
import {
  BUILT_IN_NAMES,
  type BuiltInName,
  type CustomComponent,
  checkOptions,
  type PipelineOptions,
} from "./options.js";
import { followSignals, untilAborted } from "./signals.js";
import { openInWorker } from "./worker/open-in-worker.js";

export interface Pipeline {
  /** The entity types of its recogniser and its rules, sorted. With no recogniser, those of its list count too. */
  readonly types: readonly string[];
  /** The names of its components, in the order in which they run. */
  readonly components: readonly string[];
  /** The input, with the entities found in place of its own labels. Calls that overlap share the model's passes. */
  annotate(input: string | Document, options?: AnnotateOptions): Promise<AnnotatedDocument>;
  /** Each document in turn, read only a little ahead of the results that are taken. */
  annotateAll(
    inputs: Iterable<string | Document> | AsyncIterable<string | Document>,
    options?: AnnotateOptions,
  ): AsyncIterable<AnnotatedDocument>;
  /** Links the document's own `entities`, and finds no others. Without `kb` it fails with `NO_KNOWLEDGE_BASE`. */
  link(document: Document, options?: AnnotateOptions): Promise<AnnotatedDocument>;
  /** Fails as a call would now: if the thread has ended, or the knowledge base can no longer be opened. */
  check(): Promise<void>;
  /** Frees the models, and ends the worker thread. Calls that are under way fail with the code `DISPOSED`. */
  dispose(): Promise<void>;
}

/** A few passes of the encoder, so that the next is ready when one ends. */
const READ_AHEAD_CHARACTERS = 14_000;
/** Bounds how many empty documents are read ahead. */
const DOCUMENT_CHARACTERS = 20;

/** Opens the components that the options ask for. An idle pipeline keeps no process alive. */
export async function loadPipeline(options: PipelineOptions): Promise<Pipeline> {
  checkOptions(options);
  const { components: custom = [], foundBy, worker = !options.tagger, ...settings } = options;
  settings.signal?.throwIfAborted();
  const builtIns = await (worker ? openInWorker : openBuiltIns)({ ...settings, worker });
  const { names, steps } = arrange(builtIns, custom);
  const life = followSignals();
  let disposal: Promise<void> | undefined;

  async function call<T>(work: (signal: AbortSignal) => Promise<T>, given?: AnnotateOptions): Promise<T> {
    const stop = followSignals(life.signal, given?.signal);
    stop.signal.throwIfAborted();
    return untilAborted(work(stop.signal), stop.signal).finally(() => stop.abort());
  }

  async function annotate(input: string | Document, signal: AbortSignal): Promise<AnnotatedDocument> {
    const { labelledTypes, ...unlabelled } = toDocument(input);
    const document = await runComponents(steps, { ...unlabelled, entities: [] }, signal);
    return foundBy
      ? document
      : { ...document, entities: document.entities.map(({ foundBy, ...rest }) => rest) };
  }

  async function link(input: Document, signal: AbortSignal): Promise<AnnotatedDocument> {
    if (!names.includes("linker"))
      throw new InputError("NO_KNOWLEDGE_BASE", "linking needs a knowledge base; give kb too");
    const document = toDocument(input);
    const entities = (document.entities ?? []).map(({ link, ...mention }) => mention);
    return builtIns.link({ ...document, entities }, signal);
  }

  return {
    types: builtIns.types,
    components: names,
    annotate: (input, options) => call((signal) => annotate(input, signal), options),
    async *annotateAll(inputs, { signal } = {}) {
      // A string is iterable too, so the compiler lets it through.
      if (typeof inputs === "string")
        throw new TypeError("expected a list of texts; use annotate for one text");
      yield* mapInOrder(inputs, annotate, {
        limit: READ_AHEAD_CHARACTERS,
        sizeOf: (input) => toDocument(input).text.length + DOCUMENT_CHARACTERS,
        signals: [life.signal, signal],
      });
    },
    link: (document, options) => call((signal) => link(document, signal), options),
    check: () => call((signal) => builtIns.check(signal)),
    dispose() {
      life.abort(new NomenError("DISPOSED", "this pipeline has been disposed of"));
      disposal ??= builtIns.dispose();
      return disposal;
    },
  };
}

/** Built-in components that follow each other make one step, so that a document visits their thread once. */
function arrange(builtIns: BuiltIns, custom: readonly CustomComponent[]): { names: string[]; steps: Step[] } {
  const order = [...BUILT_IN_NAMES, undefined].flatMap((place) => [
    ...custom.filter(({ before }) => before === place),
    ...builtIns.names.filter((name) => name === place),
  ]);
  const runs: (Component | BuiltInName[])[] = [];
  for (const next of order) {
    const last = runs.at(-1);
    if (typeof next !== "string") runs.push(next);
    else if (Array.isArray(last)) last.push(next);
    else runs.push([next]);
  }
  return {
    names: order.map((each) => (typeof each === "string" ? each : each.name)),
    steps: runs.map((run) =>
      Array.isArray(run)
        ? {
            name: run.join(", "),
            recognises: run.includes("recogniser"),
            annotate: (document, { signal }) => builtIns.run(run, document, signal),
          }
        : run,
    ),
  };
}

function toDocument(input: string | Document): Document {
  const document = typeof input === "string" ? { text: input } : input;
  if (typeof document?.text !== "string") throw new TypeError("expected a string, or a document with a text");
  return document;
}
