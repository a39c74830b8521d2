import type { DownloadProgress } from "@nomen/core";

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
/** A log file gets a line this often, in place of a moving bar. */
const LOG_MS = 15_000;
const MAX_WARNINGS = 20;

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

/** Everything on stderr: messages, and beneath them one progress bar with the time left. */
export class StatusLine {
  readonly #stream: NodeJS.WriteStream;
  /** Tasks take turns on the bar (scoring interrupts training), and each keeps its own pace. */
  readonly #tasks = new Map<string, { since: number; from: number; shown: number }>();
  #isDrawn = false;
  #warnings = 0;

  constructor(stream: NodeJS.WriteStream = process.stderr) {
    this.#stream = stream;
  }

  say(message: string): void {
    this.clear();
    this.#stream.write(`${printable(message)}\n`);
  }

  warn(message: string): void {
    this.#warnings++;
    if (this.#warnings <= MAX_WARNINGS) this.say(`warning: ${message}`);
  }

  /** Says how many warnings were held back. */
  summariseWarnings(): void {
    if (this.#warnings > MAX_WARNINGS)
      this.say(`warning: and ${this.#warnings - MAX_WARNINGS} more warnings`);
    this.#warnings = 0;
  }

  download({ name, bytes, totalBytes }: DownloadProgress): void {
    if (totalBytes)
      this.advance(`downloading ${name}`, bytes, totalBytes, `of ${Math.ceil(totalBytes / 1e6)} MB`);
  }

  advance(task: string, done: number, total: number, detail = `${done}/${total}`): void {
    const now = performance.now();
    const { isTTY, columns } = this.#stream;
    if (done >= total) {
      this.#tasks.delete(task);
      this.clear();
      return;
    }
    if (!this.#tasks.has(task))
      this.#tasks.set(task, { since: now, from: done, shown: isTTY ? -Infinity : now });
    const pace = this.#tasks.get(task)!;
    if (now - pace.shown < (isTTY ? REDRAW_MS : LOG_MS)) return;
    pace.shown = now;

    const secondsEach = (now - pace.since) / 1000 / (done - pace.from);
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
