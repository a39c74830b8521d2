import { InputError, NomenError } from "@nomen/core";
import { CommanderError } from "commander";
import { createProgram } from "./program.js";
import { hidePassword } from "./terminal/hide-password.js";
import { StatusLine } from "./terminal/status-line.js";

const EXIT = { success: 0, failure: 1, badInput: 2 };
const EXIT_ON_SIGNAL = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };
/** Commands that must finish a save, or remove their working files, before they leave. */
const TIDY_UP =
  /^(label|train|adapt|export|link train|kb (build|add|embed)|eurlex (build|fetch)|bench|reproduce|serve|worker) | --queue[ =]/;
/** A package manager passes on a signal that the terminal has sent too, and that is no second Ctrl-C. */
const ECHO_MS = 1000;

export async function main(args: readonly string[]): Promise<void> {
  const status = new StatusLine();
  const interruption = new AbortController();
  let interruptedCode: number | undefined;
  let interruptedAt = Infinity;
  for (const [signal, code] of Object.entries(EXIT_ON_SIGNAL)) {
    process.on(signal, () => {
      if (performance.now() - interruptedAt > ECHO_MS) process.exit(code);
      interruptedAt = Math.min(interruptedAt, performance.now());
      interruptedCode = code;
      interruption.abort();
      // Work stops at its next pass, but a read from a silent pipe would never end.
      if (!TIDY_UP.test(`${args.join(" ")} `)) process.exit(code);
    });
  }
  // Losing the reader of progress is no reason to lose the work.
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave once it has enough.
    if (error.code !== "EPIPE") status.say(`error: cannot write the output: ${error.message}`);
    process.exit(error.code === "EPIPE" ? EXIT.success : EXIT.failure);
  });

  try {
    const program = await createProgram(args, { status, signal: interruption.signal });
    await program.parseAsync(args, { from: "user" });
    status.clear();
  } catch (error) {
    status.clear();
    if (interruption.signal.aborted) {
      status.say("interrupted");
      process.exitCode = interruptedCode;
    } else {
      process.exitCode = report(error, status);
    }
  }
}

function report(error: unknown, status: StatusLine): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.badInput;
  if (process.env.NOMEN_DEBUG && error instanceof Error) status.say(hidePassword(String(error.stack)));
  const hint = error instanceof NomenError ? "" : " (unforeseen; NOMEN_DEBUG=1 shows where)";
  status.say(hidePassword(`error: ${error instanceof Error ? error.message : error}${hint}`));
  return error instanceof InputError ? EXIT.badInput : EXIT.failure;
}
