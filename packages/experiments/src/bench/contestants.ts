import { fileURLToPath } from "node:url";
import { NomenError } from "@nomen/core";
import { type Finished, runProcess } from "./run-process.js";
import type { Workload } from "./workload.js";

export interface Machine {
  device: string;
  threads: number;
  signal?: AbortSignal;
}

interface PeerResult {
  /** Null for a run that measures speed alone. */
  f1: number | null;
  trainSeconds: number;
  trainPiecesPerSecond: number;
  trainPeakMiB: number;
  predictPiecesPerSecond: number;
}

export type Nomen = (command: string, ...args: string[]) => Promise<Finished & { peakMiB: number }>;
export type Peer = (workload: Workload, length: "speed" | "whole") => Promise<PeerResult>;

const PEER_SCRIPT = fileURLToPath(new URL("../../peer/ner_peer.py", import.meta.url));
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(
  'process.on("exit", () => process.stderr.write("\\n" + process.resourceUsage().maxRSS))',
)}`;

/** Runs the command in `script`, each time in a process of its own. */
export function createNomen(script: string, { device, threads, signal }: Machine): Nomen {
  return async (command, ...args) => {
    const machine = command === "--help" ? [] : ["--device", device, "--threads", String(threads)];
    const line = ["--import", REPORT_PEAK, script, command, ...args, ...machine];
    const finished = await runProcess(process.execPath, line, { signal });
    return { ...finished, peakMiB: Number(finished.lastMessage) / 1024 };
  };
}

/** The PyTorch peer, or the reason why this Python cannot run it. */
export async function findPeer(python: string, scores: boolean, machine: Machine): Promise<Peer | string> {
  const { threads, signal } = machine;
  const device = machine.device === "cpu" ? "cpu" : "cuda";
  const modules = ["torch", "transformers", ...(scores ? ["seqeval"] : [])];
  try {
    await runProcess(python, ["-c", `import ${modules.join(", ")}; torch.zeros(1, device="${device}")`], {
      signal,
    });
  } catch (error) {
    if (!(error instanceof NomenError)) throw error;
    return `${error.message} (the peer needs ${modules.join(", ")}, on ${device})`;
  }
  return async ({ folder, encoder }, length) => {
    const args = [
      PEER_SCRIPT,
      folder,
      "--model",
      encoder,
      "--device",
      device,
      ...(length === "speed" ? ["--speed"] : []),
    ];
    const { output } = await runProcess(python, args, { env: { OMP_NUM_THREADS: String(threads) }, signal });
    return JSON.parse(output.trim().split("\n").at(-1)!);
  };
}
