import { mkdtemp, rm } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { InputError, NomenError } from "@nomen/core";
import { chooseThreads, measureQuantisedLimit, openDevice } from "@nomen/runtime";
import { type Bench, measureRace, measureRound } from "./measure.js";
import { findPeers, type Peer, type PeerResult, runPeer } from "./peers.js";
import { type Row, Rows } from "./rows.js";
import { createNomen } from "./run-nomen.js";
import { prepareWorkload, type WorkloadOptions } from "./workload.js";

export interface BenchOptions extends WorkloadOptions {
  /** The path of the `nomen` command, which is measured from outside. */
  script: string;
  /** The path of another build's command, to measure beside this one. */
  beside?: string;
  /** A Python that must run the peers. Without it, `python3` (`python` on Windows) runs those that it can. */
  python?: string;
  rounds?: number;
  /** Also time the whole of the peer's training beside a short recipe of ours, and score both. */
  race?: boolean;
  device?: string;
  threads?: number;
  onProgress?: (message: string) => void;
}

export interface BenchResult {
  processor: string;
  device: string;
  threads: number;
  /** Why each peer that did not run did not. */
  absent: Record<string, string>;
  rows: Row[];
}

/** Neither Python's installer for Windows nor a virtual environment there has a `python3`. */
const USUAL_PYTHON = process.platform === "win32" ? "python" : "python3";

export async function runBench(options: BenchOptions): Promise<BenchResult> {
  const { script, beside, python = USUAL_PYTHON, rounds = 2, race = false, onProgress, signal } = options;
  if (race && options.random) throw new InputError("BAD_SETTING", "random weights have no F1 to race for");
  const device = (await openDevice(options)).name;
  const threads = chooseThreads(options.threads);
  const machine = { device, threads, signal };
  const { peers, absent } = await findPeers(python, race, machine);
  if (peers.length === 0 && options.python !== undefined) {
    throw new InputError("NO_PEER", Object.values(absent)[0]!);
  }

  const folder = await mkdtemp(join(tmpdir(), "nomen-bench-"));
  try {
    onProgress?.("preparing the encoder and the data");
    const workload = await prepareWorkload(folder, options);
    /** A peer that fails is named with its reason, and the others go on. */
    const tryPeer = async (peer: Peer): Promise<PeerResult> => {
      if (absent[peer.name]) return {};
      const result = await runPeer(python, peer, workload, machine).catch((error: unknown): PeerResult => {
        if (error instanceof NomenError) return { skipped: error.message };
        throw error;
      });
      if (result.skipped) absent[peer.name] = result.skipped;
      return result;
    };
    // The 8-bit forms of these passing models would crowd the user's cache.
    const cache = join(folder, "cache");
    const bench: Omit<Bench, "say"> = {
      nomen: createNomen(script, machine, cache),
      other: beside === undefined ? undefined : createNomen(beside, machine, cache),
      peers,
      tryPeer,
      measureLimit: () => (device === "cpu" ? measureQuantisedLimit({ threads }) : undefined),
      workload,
      rows: new Rows(),
    };
    for (let round = 1; round <= rounds; round++) {
      await measureRound({
        ...bench,
        say: (message) => onProgress?.(`round ${round} of ${rounds}: ${message}`),
      });
    }
    if (race) await measureRace({ ...bench, say: (message) => onProgress?.(`race: ${message}`) });
    return {
      processor: cpus()[0]?.model ?? "unknown",
      device,
      threads,
      absent,
      rows: bench.rows.summarise(),
    };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
