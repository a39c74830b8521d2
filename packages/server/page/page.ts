import type { Mention } from "@nomen/core";
import { describeEntity, listTypes, markText } from "./show-entities.js";

const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const form = byId<HTMLFormElement>("form");
const textBox = byId<HTMLTextAreaElement>("text");
const tokenBox = byId<HTMLInputElement>("token");
const button = byId<HTMLButtonElement>("find");
const details = byId("details");

let modelTypes: string[] | undefined;

async function call<Reply>(route: string, body?: object): Promise<Reply> {
  const token = tokenBox.value.trim();
  if (/[^!-~]/.test(token)) throw new Error("That token is not the server's.");
  const response = await fetch(route, {
    method: body ? "POST" : "GET",
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response.json();
  if (response.status === 401) {
    tokenBox.hidden = false;
    throw new Error(token ? "That token is not the server's." : "This server needs its token.");
  }
  // A proxy's own error is no JSON.
  const reply = await response.json().catch(() => undefined);
  throw new Error(`The server says: ${reply?.error?.message ?? `error ${response.status}`}.`);
}

function say(message: string, isError = false): void {
  byId("status").textContent = message;
  byId("status").classList.toggle("error", isError);
}

async function loadTypes(): Promise<string[]> {
  modelTypes ??= (await call<{ types: string[] }>("v1/model")).types;
  byId("types").replaceChildren(listTypes(modelTypes, []));
  return modelTypes;
}

async function findEntities(): Promise<void> {
  say("Reading…");
  byId("results").hidden = true;
  const known = await loadTypes();
  const { text, entities } = await call<{ text: string; entities: Mention[] }>("v1/annotate", {
    text: textBox.value,
  });
  // Citations and known aliases bring types of their own.
  const types = [...new Set([...known, ...entities.flatMap(({ type }) => type || [])])];
  const show = (entity: Mention): void => details.replaceChildren(describeEntity(entity, types));

  byId("types").replaceChildren(listTypes(types, entities));
  byId("marked").replaceChildren(markText(text, entities, types, show));
  byId("marked").querySelector("mark")?.click();
  details.hidden = entities.length === 0;
  byId("results").hidden = false;
  const count = entities.length === 1 ? "1 entity" : `${entities.length.toLocaleString("en")} entities`;
  say(entities.length === 0 ? "No entities were found." : `${count}. Choose one for its details.`);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (button.disabled) return;
  button.disabled = true;
  await findEntities().catch((error: Error) => say(error.message, true));
  button.disabled = false;
});
textBox.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
});
textBox.focus();
loadTypes().catch((error: Error) => say(error.message));
