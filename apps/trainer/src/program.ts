import { createRequire } from "node:module";
import { Command } from "commander";
import type { Context } from "./context.js";
import { addAdapt } from "./flags/adapt.js";
import { addBench } from "./flags/bench.js";
import { addData } from "./flags/data.js";
import { addDevices } from "./flags/devices.js";
import { addEurlex } from "./flags/eurlex.js";
import { addEvaluate } from "./flags/evaluate.js";
import { addExport } from "./flags/export.js";
import { addKb } from "./flags/kb.js";
import { addLink } from "./flags/link.js";
import { addPredict } from "./flags/predict.js";
import { addReport } from "./flags/report.js";
import { addReproduce } from "./flags/reproduce.js";
import { addServe } from "./flags/serve.js";
import { addTrain } from "./flags/train.js";
import { addWorker } from "./flags/worker.js";
import { hidePassword } from "./hide-password.js";

// Each command's flags load its module when it runs, so that `--help` does not wait for a tensor library.
const COMMANDS = [
  addTrain,
  addPredict,
  addEvaluate,
  addReport,
  addData,
  addAdapt,
  addExport,
  addKb,
  addLink,
  addEurlex,
  addServe,
  addWorker,
  addReproduce,
  addDevices,
  addBench,
];

export function createProgram(context: Context): Command {
  const program = new Command("nomen")
    .description("Train an entity recogniser from a few labelled sentences, and find entities in text.")
    .version(createRequire(import.meta.url)("../package.json").version)
    .showHelpAfterError("(add --help to see the options)")
    .configureOutput({ outputError: (message, write) => write(hidePassword(message)) })
    .exitOverride();
  for (const add of COMMANDS) add(program, context);
  return program;
}
