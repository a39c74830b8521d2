import { fileURLToPath } from "node:url";
import { type BenchOptions, type Row, runBench } from "@nomen/experiments/internal";
import type { Context } from "../context.js";
import { print, printJson } from "../output.js";
import { plainTable } from "../plain-table.js";

type BenchFlags = Omit<BenchOptions, "script" | "onProgress" | "signal"> & { json?: boolean };

export async function bench({ json, ...flags }: BenchFlags, { status, signal }: Context): Promise<void> {
  const script = fileURLToPath(new URL("../../bin/nomen.js", import.meta.url));
  const result = await runBench({ ...flags, script, signal, onProgress: (message) => status.say(message) });
  const { processor, device, threads, peerMissing, rows } = result;
  if (peerMissing) status.warn(`measured without the peer: ${peerMissing}`);
  if (json) return printJson(result);
  await print(plainTable(["Measure", "Nomen", "Beside", "Ratio"], rows.map(toCells)));
  await print(
    `On ${device}, with ${threads} of the cores of ${processor}. "Beside" is PyTorch unless the row says otherwise.\n`,
  );
}

function toCells({ measure, unit, nomen, reference, ratio }: Row): string[] {
  const show = (value: number | undefined): string => value?.toFixed(value < 100 ? 2 : 0) ?? "";
  return [`${measure} (${unit})`, show(nomen), show(reference), show(ratio)];
}
