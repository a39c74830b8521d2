import type { DownloadProgress } from "@nomen/core";

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
/** A log file gets a line this often, in place of a moving bar. */
const LOG_MS = 15_000;
const FIRST_WARNINGS = 15;
/** Warnings about a whole file, such as its unknown types, come after those about its records. */
const LAST_WARNINGS = 5;

/** Users' text appears in messages, and must not steer their terminal. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

export function formatDuration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

/**
 * Everything on stderr: messages, and beneath them one progress bar with the time left. The bar is our own
 * because its tasks interrupt each other, and a library's estimate would charge one for the other's time.
 */
export class StatusLine {
  readonly #stream: NodeJS.WriteStream;
  /** Tasks take turns on the bar (scoring interrupts training), and each keeps its own pace. */
  readonly #tasks = new Map<string, { spent: number; from: number; shown: number }>();
  #lastAdvance = 0;
  #isDrawn = false;
  #warnings = 0;
  #heldWarnings: string[] = [];

  constructor(stream: NodeJS.WriteStream = process.stderr) {
    this.#stream = stream;
  }

  say(message: string): void {
    this.clear();
    this.#stream.write(`${printable(message)}\n`);
  }

  warn(message: string): void {
    this.#warnings++;
    if (this.#warnings <= FIRST_WARNINGS) this.say(`warning: ${message}`);
    else this.#heldWarnings = [...this.#heldWarnings, message].slice(-LAST_WARNINGS);
  }

  /** Shows the last of the warnings that were held back, and counts the others. */
  summariseWarnings(): void {
    const skipped = this.#warnings - FIRST_WARNINGS - LAST_WARNINGS;
    if (skipped > 0) this.say(`warning: (${skipped} more not shown)`);
    for (const message of this.#heldWarnings) this.say(`warning: ${message}`);
    this.#warnings = 0;
    this.#heldWarnings = [];
  }

  download({ name, bytes, totalBytes, retry }: DownloadProgress): void {
    if (retry) this.say(`downloading ${name}: ${retry.reason}; trying again in ${retry.seconds} s`);
    else if (totalBytes)
      this.advance(`downloading ${name}`, bytes, totalBytes, `of ${Math.ceil(totalBytes / 1e6)} MB`);
  }

  advance(task: string, done: number, total: number, detail = `${done}/${total}`): void {
    const now = performance.now();
    const { isTTY, columns } = this.#stream;
    // A task is charged only for its own work, or one early scoring would be expected after every few steps.
    const known = this.#tasks.get(task);
    if (known) known.spent += now - this.#lastAdvance;
    this.#lastAdvance = now;
    if (done >= total) {
      this.#tasks.delete(task);
      this.clear();
      return;
    }
    const pace = known ?? { spent: 0, from: done, shown: isTTY ? -Infinity : now };
    this.#tasks.set(task, pace);
    if (now - pace.shown < (isTTY ? REDRAW_MS : LOG_MS)) return;
    pace.shown = now;

    const secondsEach = pace.spent / 1000 / (done - pace.from);
    const left = done > pace.from ? `, ${formatDuration(secondsEach * (total - done))} left` : "";
    const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
    const line = printable(`${bar} ${Math.floor((100 * done) / total)}%${left}: ${task} ${detail}`);
    this.#stream.write(isTTY ? `\r${line.slice(0, (columns || 80) - 1)}\x1b[K` : `${line}\n`);
    this.#isDrawn = isTTY;
  }

  clear(): void {
    if (this.#isDrawn) this.#stream.write("\r\x1b[K");
    this.#isDrawn = false;
  }
}
