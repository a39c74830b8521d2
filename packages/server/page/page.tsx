import type { Mention } from "@nomen/core";
import { ApiError, callApi, counted, hueOf } from "@nomen/ui/internal";
import { render, type VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Result, Results } from "./results.js";

/** A model reads far faster than this, so only a server that hangs is given up on. */
const timeoutFor = (text: string): number => 60_000 + 5 * text.length;

function describe({ text, entities }: Result, typed: string): string {
  const found =
    entities.length === 0
      ? "No entities were found."
      : `${counted(entities.length, "entity", "entities")}. Choose one with a click or the arrow keys.`;
  return text === typed ? found : `${found} The text above has changed since.`;
}

function Page(): VNode {
  const [typed, setTyped] = useState("");
  const [modelTypes, setModelTypes] = useState<string[]>([]);
  const [needsToken, setNeedsToken] = useState(false);
  const [outcome, setOutcome] = useState<{ result?: Result; note?: string; error?: string }>({});
  const [isBusy, setBusy] = useState(false);
  const textBox = useRef<HTMLTextAreaElement>(null);
  const tokenBox = useRef<HTMLInputElement>(null);
  const request = useRef<AbortController | undefined>(undefined);

  function call<Reply>(route: string, options: Parameters<typeof callApi>[1]): Promise<Reply> {
    return callApi<Reply>(route, { ...options, token: tokenBox.current!.value }).catch((error: unknown) => {
      if (error instanceof ApiError && error.code === "BAD_TOKEN") setNeedsToken(true);
      throw error;
    });
  }

  /** Asked for anew each time, since the server may have been started again with another model. */
  async function loadTypes(signal?: AbortSignal): Promise<void> {
    setModelTypes((await call<{ types: string[] }>("v1/model", { signal })).types);
  }

  /** A request that is under way gives way to the new one. */
  async function find(): Promise<void> {
    request.current?.abort();
    request.current = new AbortController();
    const { signal } = request.current;
    const text = textBox.current!.value;
    setBusy(true);
    setOutcome({ note: "Reading…" });
    const ended = await loadTypes(signal)
      .then(() => call<Result>("v1/annotate", { body: { text }, signal, timeoutMs: timeoutFor(text) }))
      .then(
        (result) => ({ result }),
        ({ message }: Error) => ({ error: message }),
      );
    if (signal.aborted) return;
    setBusy(false);
    setOutcome(ended);
  }

  function cancel(): void {
    request.current?.abort();
    setBusy(false);
    setOutcome({ note: "Cancelled." });
    textBox.current!.focus();
  }

  useEffect(() => {
    textBox.current!.focus();
    loadTypes().catch(({ message }: Error) => request.current || setOutcome({ note: message }));
    // A failure is told when the next text is sent.
    addEventListener("focus", () => loadTypes().catch(() => {}));
  }, []);

  const { result, note, error } = outcome;
  const entities: readonly Mention[] = result?.entities ?? [];
  // Citations and known aliases bring types of their own.
  const types = [...new Set([...modelTypes, ...entities.flatMap(({ type }) => type || [])])];
  return (
    <>
      <header>
        <div>
          <p class="brand">Nomen</p>
          <h1>Who and what is in this text?</h1>
        </div>
        <a href="openapi.json">OpenAPI description</a>
      </header>
      <main>
        <form
          class="card"
          onSubmit={(event) => {
            event.preventDefault();
            void find();
          }}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
            if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.requestSubmit();
            if (key === "Escape" && isBusy) cancel();
          }}
        >
          <textarea
            ref={textBox}
            rows={6}
            dir="auto"
            aria-label="Text"
            placeholder="Paste a text here"
            spellcheck={false}
            required
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
          <div class="controls">
            <ul aria-label="Entity types">
              {types.map((type) => {
                const count = entities.filter((entity) => entity.type === type).length;
                return (
                  <li class="chip typed" style={hueOf(type, types)}>
                    <bdi>{type}</bdi>
                    {count > 0 && <b>{count}</b>}
                  </li>
                );
              })}
            </ul>
            <input
              ref={tokenBox}
              type="password"
              aria-label="Token"
              placeholder="Token"
              autocomplete="off"
              hidden={!needsToken}
            />
            <button type="button" title="Escape" hidden={!isBusy} onClick={cancel}>
              Cancel
            </button>
            <button type="submit" class="primary" title="Ctrl+Enter">
              Find entities
            </button>
          </div>
        </form>
        <p id="status" role="status" class={error && "error"}>
          {result ? describe(result, typed) : (error ?? note)}
        </p>
        {result && <Results result={result} types={types} />}
      </main>
    </>
  );
}

render(<Page />, document.body);
