import { fork } from "node:child_process";
import { once } from "node:events";

const LOG_LENGTH = 4000;
/** What a part has for ending its process, once its work is done. */
const EXIT_SECONDS = 30;
/** The fields that hold other programs' words. Every other field is a number or a name of ours or the hardware's. */
const MESSAGES = new Set(["reason", "log"]);

/**
 * Runs the default export of `module` in a process of its own, so that a driver which crashes or hangs costs one
 * part. Whatever that had reported until then is kept. It never rejects.
 */
export async function runPart(module, settings, { seconds, env, signal, scrub }) {
  if (signal?.aborted) return { status: "failed", reason: "the check was interrupted" };
  if (seconds < 1) return { status: "failed", reason: "no time was left" };
  const started = performance.now();
  const args = [module.href, JSON.stringify(settings)];
  // In a group of its own, so that the programs which it starts end with it.
  const child = fork(new URL("part-process.js", import.meta.url), args, {
    env,
    execArgv: [],
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });

  const found = {};
  let log = "";
  let stopped, timer, abandon;
  const abandoned = new Promise((resolve) => {
    abandon = resolve;
  });
  const stop = (reason) => {
    stopped ??= reason;
    killGroup(child);
    // A process that is stuck in a driver may outlive its killing.
    setTimeout(() => abandon([]), 2000).unref();
  };
  const limit = (time, reason) => {
    clearTimeout(timer);
    timer = setTimeout(() => stop(reason), 1000 * time);
  };
  const elapsed = () => (performance.now() - started) / 1000;
  const interrupt = () => stop("the check was interrupted");
  limit(seconds, `it did not end in ${Math.round(seconds)} s`);
  signal?.addEventListener("abort", interrupt);
  child.stderr?.setEncoding("utf8").on("data", (text) => {
    // Only whole lines are kept, since the end of a path would not be known for one.
    log += text;
    if (log.length > LOG_LENGTH) log = log.slice(-LOG_LENGTH).replace(/.*\n?/, "");
  });
  child.on("message", (news) => {
    Object.assign(found, news);
    if (news.status)
      limit(Math.min(EXIT_SECONDS, seconds - elapsed()), "its process did not end after its work");
  });
  child.on("exit", () => killGroup(child));

  const closed = once(child, "close").catch((error) => [undefined, error.code]);
  const [code, killedBy] = await Promise.race([closed, abandoned]);
  clearTimeout(timer);
  signal?.removeEventListener("abort", interrupt);
  child.stderr?.destroy();
  if (child.connected) child.disconnect();
  child.unref();

  const ending = `its process ended ${found.status ? "after its work " : ""}with ${killedBy ?? `exit code ${code}`}`;
  const fault = stopped ?? (code === 0 && found.status ? undefined : ending);
  const verdict = fault && found.status !== "failed" && { status: "failed", reason: fault };
  const part = { status: undefined, seconds: Math.round(10 * elapsed()) / 10, ...found, ...verdict };
  if (part.status === "passed") delete part.underWay;
  else if (log) part.log = log.trim();
  return JSON.parse(JSON.stringify(part), (key, value) => (MESSAGES.has(key) ? scrub(value) : value));
}

function killGroup({ pid }) {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // It has ended.
  }
}
