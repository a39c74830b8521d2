import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { sizeOf } from "../safetensors.js";
import {
  ELEMENT_TYPES,
  type ElementType,
  type GraphBuilder,
  IR_VERSION,
  STANDARD_OPERATORS,
  startGraph,
} from "./graph-builder.js";
import { onnx } from "./proto.js";

const ELEMENT_BYTES = { float32: 4, int8: 1 };

export interface Weight {
  type: keyof typeof ELEMENT_BYTES;
  shape: readonly number[];
  /** Called when the weight's turn comes, so that the whole model is never in memory twice. */
  read(): Promise<Float32Array | Int8Array>;
}

/** An input or output. A name in its shape stands for a size that each run chooses. */
interface End {
  name: string;
  type: ElementType;
  shape: readonly (number | string)[];
}

export interface ModelBuilder extends GraphBuilder {
  /** Each of these returns its name in the graph. */
  weight(weight: Weight): string;
  input(input: End): string;
  output(value: string, output: End): void;
}

export interface WriteOnnxOptions {
  /** Larger weights go to a second file. The default is just under the 2 GiB that an ONNX file can hold. */
  inlineBytes?: number;
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
}

type NamedWeight = Weight & { name: string; bytes: number };
type Chunk = Uint8Array | NamedWeight;

/** Field numbers in onnx.proto. */
const [MODEL_GRAPH, GRAPH_INITIALIZER, TENSOR_RAW_DATA] = [7, 5, 9];

/** Writes a model of standard operators to a new file, and flushes it. Callers then swap it in. */
export async function writeOnnx(
  file: string,
  build: (model: ModelBuilder) => void,
  { inlineBytes = 2_100_000_000, onProgress, signal }: WriteOnnxOptions = {},
): Promise<{ hasDataFile: boolean }> {
  const { structure, weights } = describe(build);
  let done = 0;
  async function* contentOf(chunks: readonly Chunk[]): AsyncGenerator<Uint8Array> {
    for (const chunk of chunks) {
      signal?.throwIfAborted();
      const values = "read" in chunk ? await chunk.read() : chunk;
      yield new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
      if ("read" in chunk) onProgress?.(++done, weights.length);
    }
  }
  const write = (path: string, chunks: readonly Chunk[]): Promise<void> =>
    writeFile(path, contentOf(chunks), { flag: "wx", flush: true });

  const hasDataFile = lengthOf(weights) > inlineBytes;
  const dataFile = `${file}_data`;
  const tensors = hasDataFile ? pointInto(basename(dataFile), weights) : weights.map(inline);
  await write(file, [
    onnx.ModelProto.encode({
      irVersion: IR_VERSION,
      opsetImport: [STANDARD_OPERATORS],
      producerName: "nomen",
    }).finish(),
    ...field(MODEL_GRAPH, [structure, ...tensors.flatMap((tensor) => field(GRAPH_INITIALIZER, tensor))]),
  ]);
  if (hasDataFile) await write(dataFile, weights);
  return { hasDataFile };
}

function describe(build: (model: ModelBuilder) => void): { structure: Uint8Array; weights: NamedWeight[] } {
  const { graph, node, initializer } = startGraph();
  const weights: NamedWeight[] = [];
  const [input, output]: [object[], object[]] = [[], []];
  const declare = ({ name, type, shape }: End): object => {
    const dim = shape.map((size) => (typeof size === "string" ? { dimParam: size } : { dimValue: size }));
    return { name, type: { tensorType: { elemType: ELEMENT_TYPES[type], shape: { dim } } } };
  };
  build({
    ...graph,
    weight(weight) {
      const name = `weight${weights.length}`;
      weights.push({ ...weight, name, bytes: sizeOf(weight.shape) * ELEMENT_BYTES[weight.type] });
      return name;
    },
    input(end) {
      input.push(declare(end));
      return end.name;
    },
    output(value, end) {
      node.push({ opType: "Identity", input: [value], output: [end.name] });
      output.push(declare(end));
    },
  });
  const structure = onnx.GraphProto.encode({ name: "model", node, initializer, input, output }).finish();
  return { structure, weights };
}

function lengthOf(chunks: readonly Chunk[]): number {
  return chunks.reduce((sum, chunk) => sum + ("read" in chunk ? chunk.bytes : chunk.length), 0);
}

/** A protobuf field of bytes. The library would want them all in memory at once. */
function field(number: number, content: readonly Chunk[]): Chunk[] {
  const writer = onnx.TensorProto.encode({});
  return [
    writer
      .uint32(8 * number + 2)
      .uint32(lengthOf(content))
      .finish(),
    ...content,
  ];
}

function encodeTensor({ name, type, shape }: NamedWeight, place?: object): Uint8Array {
  return onnx.TensorProto.encode({
    name,
    dataType: ELEMENT_TYPES[type],
    dims: [...shape],
    ...place,
  }).finish();
}

function inline(weight: NamedWeight): Chunk[] {
  return [encodeTensor(weight), ...field(TENSOR_RAW_DATA, [weight])];
}

function pointInto(location: string, weights: readonly NamedWeight[]): Chunk[][] {
  let offset = 0;
  return weights.map((weight) => {
    const place = Object.entries({ location, offset, length: weight.bytes });
    offset += weight.bytes;
    const externalData = place.map(([key, value]) => ({ key, value: String(value) }));
    return [encodeTensor(weight, { dataLocation: onnx.TensorProto.DataLocation.EXTERNAL, externalData })];
  });
}
