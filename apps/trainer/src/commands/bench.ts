import { fileURLToPath } from "node:url";
import { type BenchOptions, type Row, runBench } from "@nomen/experiments/internal";
import type { Command } from "commander";
import type { Context } from "../context.js";
import { once, wholeNumber } from "../options/values.js";
import { print, printJson } from "../terminal/print.js";
import { plainTable } from "../terminal/tables.js";

type BenchFlags = Omit<BenchOptions, "script" | "onProgress" | "signal"> & { json?: boolean };

export function define(command: Command, context: Context): void {
  command
    .option("--random", "use random weights and words of the same size, and no network")
    .option("--race", "also train both to the end, and compare their times and scores")
    .option("--train <file>", "labelled sentences to train on (default: crossner:music)", once)
    .option("--test <file>", "labelled sentences to predict (default: crossner:music:test)", once)
    .option("--encoder <name|folder>", "the encoder of both (default: bert-base-cased)", once)
    .option(
      "--python <program>",
      "a Python that has the peers (default: python3, or python on Windows, with those that it has)",
      once,
    )
    .option("--beside <file>", "the nomen.js of another build, to compare with this one", once)
    .option("--rounds <n>", "how often to take turns (default: 2)", wholeNumber(1))
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores for both to use (default: all)", wholeNumber(1))
    .option("--json", "print the figures as JSON")
    .addHelpText(
      "after",
      `
The peers are PyTorch in 32 and 16 bits, with and without peft's adapters, ONNX Runtime in 8 bits
and OpenVINO. Each ratio is against the best of those that run. To have them all:
  pip install torch transformers peft seqeval onnx onnxruntime openvino nncf

On 2 cores a round takes about 10 minutes, and the race 13.`,
    )
    .action((flags) => bench(flags, context));
}

async function bench({ json, ...flags }: BenchFlags, { status, signal }: Context): Promise<void> {
  const script = fileURLToPath(new URL("../../bin/nomen.js", import.meta.url));
  const result = await runBench({ ...flags, script, signal, onProgress: (message) => status.say(message) });
  const { processor, device, threads, absent, rows } = result;
  for (const [peer, reason] of Object.entries(absent)) status.say(`Measured without ${peer}: ${reason}.`);
  if (json) return printJson(result);
  await print(plainTable(["Measure", "Nomen", "Beside", "Its figure", "Ratio"], rows.map(toCells)));
  await print(`On ${device}, with ${threads} of the cores of ${processor}.\n`);
}

function toCells({ measure, unit, nomen, beside = "", reference, ratio }: Row): string[] {
  const show = (value: number | undefined): string => value?.toFixed(value < 100 ? 2 : 0) ?? "";
  return [`${measure} (${unit})`, show(nomen), beside, show(reference), show(ratio)];
}
