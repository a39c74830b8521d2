import { stepOf } from "@nomen/ui/internal";
import type { Desk } from "./desk.js";

/** Those of the types, in order. No command has any of these. */
export const TYPE_KEYS = [..."1234567890qweryiopdghjkzxcvm"];

const COMMANDS: Record<string, (desk: Desk) => unknown> = {
  enter: (desk) => desk.accept(),
  backspace: (desk) => desk.remove(),
  delete: (desk) => desk.remove(),
  escape: (desk) => desk.editor?.select(undefined),
  arrowdown: (desk) => desk.editor?.moveToMark(1),
  arrowup: (desk) => desk.editor?.moveToMark(-1),
  a: (desk) => desk.addSuggestions(),
  b: (desk) => desk.back(),
  f: (desk) => desk.forward(),
  l: (desk) => desk.chooseLink(),
  n: (desk) => Object.assign(desk, { nests: !desk.nests }),
  s: (desk) => desk.skip(),
  t: (desk) => Object.assign(desk, { dialog: "types" }),
  u: (desk) => desk.undo(),
  "/": (desk) => Object.assign(desk, { dialog: "search" }),
  "?": (desk) => Object.assign(desk, { dialog: "help" }),
};

function commandOf(key: string, desk: Desk): (() => unknown) | undefined {
  const type = desk.types[TYPE_KEYS.indexOf(key)];
  if (type !== undefined) return () => desk.giveType(type);
  return Object.hasOwn(COMMANDS, key) ? () => COMMANDS[key]!(desk) : undefined;
}

function actionOf(event: KeyboardEvent, desk: Desk): (() => unknown) | undefined {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey)
    return key === "z" && !event.shiftKey && !event.altKey ? () => desk.undo() : undefined;
  const ends: Record<string, number> = { home: -Infinity, end: Infinity };
  const step = ends[key] ?? stepOf(event.key, document.getElementById("sentence") ?? document.body);
  if (step !== undefined) return () => desk.editor?.move(step, event.shiftKey);
  // Shift may still be held from selecting, and a layout may have another script, or signs where the digits are.
  const place = /^[a-z]$/.test(key) ? undefined : /^(?:Digit|Key)(.)$/.exec(event.code)?.[1]?.toLowerCase();
  return commandOf(key, desk) ?? (place === undefined ? undefined : commandOf(place, desk));
}

export function handleKey(event: KeyboardEvent, desk: Desk): void {
  const target = event.target as Element;
  if (desk.dialog || !desk.state || desk.needsToken || target.closest("input")) return;
  if (event.key === "Enter" && target.closest("button, summary")) return;
  const action = actionOf(event, desk);
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not answer one sentence after another.
  if (!event.repeat || event.key.startsWith("Arrow")) desk.act(action);
}
