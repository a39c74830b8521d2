import { spawnSync } from "node:child_process";
import { availableParallelism, cpus, totalmem } from "node:os";

/** None if there is no such program. It asks for nothing that tells one card from another of its kind. */
function listNvidiaCards() {
  const query = ["--query-gpu=name,driver_version,memory.total", "--format=csv,noheader"];
  const options = { encoding: "utf8", timeout: 20_000, killSignal: "SIGKILL" };
  const { status, stdout } = spawnSync("nvidia-smi", query, options);
  if (status !== 0) return [];
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(", "))
    .map(([name, driver, memory]) => ({ name, driver, memory }));
}

export function describeMachine() {
  return {
    processor: cpus()[0]?.model,
    cores: availableParallelism(),
    memoryGiB: Math.round(totalmem() / 2 ** 30),
    glibc: process.report.getReport().header.glibcVersionRuntime,
    nvidia: listNvidiaCards(),
  };
}
