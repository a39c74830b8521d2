import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { findPeers, runPeer } from "../../../packages/experiments/dist/bench/peers.js";
import { toColumns } from "../../../packages/experiments/dist/bench/random-inputs.js";
import { BATCH_SIZE, encoderFolder, sentencesOf } from "../workload.js";

/** The trainers of `nomen bench`, on the same weights and sentences. Beside a software adapter they take the CPU. */
export default async function measurePeers(settings, report) {
  const { work, python, isSoftware } = settings;
  const machine = { device: isSoftware ? "cpu" : "cuda", threads: availableParallelism() };
  const { peers, absent } = await findPeers(python, false, machine);
  const trainers = peers.filter(({ script }) => script === "ner_peer.py");
  if (trainers.length === 0) return { status: "skipped", reason: Object.values(absent)[0] };
  for (const split of ["train", "test"])
    writeFileSync(join(work, `${split}.txt`), sentencesOf(settings, split).map(toColumns).join("\n"));

  const lacking = Object.entries(absent).filter(([name]) => name.startsWith("peft"));
  const results = Object.fromEntries(lacking.map(([name, reason]) => [name, { reason }]));
  const failed = [];
  for (const peer of trainers) {
    await report({ underWay: peer.name, device: machine.device });
    const flags = [...peer.flags, "--batch", String(BATCH_SIZE), "--seconds", "10"];
    const workload = { folder: work, encoder: encoderFolder(settings) };
    results[peer.name] = await runPeer(python, { ...peer, flags }, workload, machine).catch((error) => {
      failed.push(peer.name);
      return { reason: error.message };
    });
    await report({ underWay: null, results });
  }
  if (failed.length > 0) throw new Error(`these did not run: ${failed.join("; ")}`);
}
