import { type Command, InvalidArgumentError } from "commander";
import { once } from "./values.js";

export function addListeningOptions(command: Command, usualPort: number): Command {
  return command
    .option("--host <address>", "where to listen (default: 127.0.0.1, for this machine alone)", once)
    .option("--port <n>", `0 takes any that is free (default: ${usualPort})`, port);
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}
