import { mkdir, readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { type DownloadProgress, InputError } from "@nomen/core";
import {
  buildClassifierGraph,
  CONFIG_FILE,
  classifierConfig,
  exportTokenizer,
  openModel,
  tensorsFileOf,
} from "@nomen/encoders";
import { checkOwnFolder, replaceFolder, writeFileAtomic, writeJsonFile } from "@nomen/io";
import { openDevice, type Precision } from "@nomen/runtime";
import { writeOnnx } from "@nomen/runtime/internal";
import { adjustLogits } from "../heads/bio/decode.js";
import { type TagRule, tagRules } from "../heads/bio/tags.js";
import { type Classifier, disposeClassifier, readClassifier } from "../heads/classifier.js";
import type { Decoding } from "../model.js";
import { checkPrecision } from "../prediction/load-recogniser.js";
import { checkNotInput, describeModel, holdsExport } from "../store/model-folder.js";
import { EXPORT_FORMAT, EXPORT_VERSION, type ExportRecord } from "./export-format.js";

export interface ExportOptions {
  /** A saved model, or a token classifier of a supported family in a folder or on the hub. */
  model: string;
  /** A new or empty folder, or an earlier export, which is replaced only once the new one is whole. */
  out: string;
  /** For an adapter-only model whose encoder has moved: where that is now. */
  base?: string;
  /** Which graph to write. The default is both. */
  precision?: Precision;
  onProgress?: (progress: DownloadProgress | ExportProgress) => void;
  signal?: AbortSignal;
}

export interface ExportProgress {
  kind: "exporting";
  precision: Precision;
  weights: number;
  totalWeights: number;
}

export interface ExportResult {
  /** Each `path` is inside the folder, with `/` between its parts. */
  files: { path: string; bytes: number }[];
}

/** transformers.js finds a graph by its `dtype`. */
const GRAPH_FOLDER = "onnx";
const GRAPHS = {
  32: { dtype: "fp32", name: "model.onnx" },
  8: { dtype: "q8", name: "model_quantized.onnx" },
};

/** The build makes these from `entities.ts`. */
const SCRIPT_FOLDER = new URL("../../dist/standalone/", import.meta.url);
const SCRIPTS = ["entities.mjs", "entities.d.mts"];

const OBSTACLES = {
  nested:
    "finds nested entities, and a token classifier has one tag for each word; train one with nested: false",
  cloze:
    'has a second pass, which no token classifier can hold; "nomen distill" makes a one-pass model from it',
  modular: "is a modular model, whose two networks are no token classifier; train one with another recipe",
  custom: "was trained with a custom tagger, whose code has no ONNX form; train one without it",
};

/** Writes a recogniser as ONNX, in the folder layout that transformers.js loads. */
export async function exportRecogniser(options: ExportOptions): Promise<ExportResult> {
  const { model, out, base, onProgress, signal } = options;
  checkPrecision(options.precision);
  checkNotInput(out, model, "the model that is exported");
  await checkOwnFolder(out, "exported model", holdsExport);
  const source = await openModel(model, options, (folder) => describeModel(folder, model));
  const { levels = 1, training, folder } = source;
  const kind = levels > 1 ? "nested" : source.kind;
  if (kind !== "linear") {
    throw new InputError("UNSUPPORTED_MODEL", `cannot be exported: it ${OBSTACLES[kind]}`, {
      file: model,
    });
  }

  const device = await openDevice({ device: "cpu", threads: 1 });
  const classifier = await readClassifier(source, { device, base, onProgress, signal });
  try {
    const insideOpens = training === undefined;
    await foldDecoding(classifier, tagRules(classifier.tags, insideOpens), training?.settings ?? {});
    let files: ExportResult["files"] = [];
    await replaceFolder(out, async (staging) => {
      const loading = await writeGraphs(join(staging, GRAPH_FOLDER), classifier, folder, options);
      await writeConfig(
        staging,
        classifier,
        { insideOpens, restoresCase: Boolean(training?.settings.caseSwap) },
        loading,
      );
      await exportTokenizer(folder, staging, classifier.encoder);
      for (const name of SCRIPTS) {
        await writeFileAtomic(join(staging, name), await readFile(new URL(name, SCRIPT_FOLDER)));
      }
      files = await listFiles(staging);
      signal?.throwIfAborted();
    });
    return { files };
  } finally {
    disposeClassifier(classifier);
  }
}

/** Afterwards the head gives the logits that decoding reads, so no reader of the graph need know the settings. */
async function foldDecoding(
  { head }: Classifier,
  rules: readonly TagRule[],
  decoding: Decoding,
): Promise<void> {
  head.bias.write(adjustLogits(await head.bias.read(), rules, decoding));
  head.weight.write((await head.weight.read()).map((value) => value / (decoding.confidenceTemperature ?? 1)));
}

/** Returns what transformers.js must be told in order to load them. */
async function writeGraphs(
  folder: string,
  { encoder, head }: Classifier,
  source: string,
  { precision: only, onProgress, signal }: ExportOptions,
): Promise<object> {
  await mkdir(folder);
  const dataFiles: Record<string, number> = {};
  for (const precision of only ? [only] : ([32, 8] as const)) {
    const { name } = GRAPHS[precision];
    const { hasDataFile } = await writeOnnx(
      join(folder, name),
      (graph) =>
        buildClassifierGraph(
          graph,
          { encoder, head, file: tensorsFileOf(source, encoder.config) },
          precision,
        ),
      {
        signal,
        onProgress: (weights, totalWeights) =>
          onProgress?.({ kind: "exporting", precision, weights, totalWeights }),
      },
    );
    dataFiles[name] = Number(hasDataFile);
  }
  return { dtype: only && GRAPHS[only].dtype, use_external_data_format: dataFiles };
}

function writeConfig(
  folder: string,
  { encoder, tags }: Classifier,
  reading: Pick<ExportRecord, "insideOpens" | "restoresCase">,
  loading: object,
): Promise<void> {
  const { startId, endId, unknownId } = encoder.tokenizer;
  const nomen: ExportRecord = {
    format: EXPORT_FORMAT,
    version: EXPORT_VERSION,
    ...reading,
    startId,
    endId,
    unknownId,
  };
  return writeJsonFile(join(folder, CONFIG_FILE), {
    ...classifierConfig(encoder.config, tags),
    library_name: "transformers.js",
    "transformers.js_config": loading,
    nomen,
  });
}

async function listFiles(folder: string): Promise<ExportResult["files"]> {
  const graphs = (await readdir(join(folder, GRAPH_FOLDER))).map((name) => `${GRAPH_FOLDER}/${name}`);
  const paths = [...(await readdir(folder)).filter((name) => name !== GRAPH_FOLDER), ...graphs];
  return Promise.all(paths.map(async (path) => ({ path, bytes: (await stat(join(folder, path))).size })));
}
