import onnxProto from "onnx-proto";
import type { Tensor } from "onnxruntime-node";
import { loadOnnxBinding } from "./onnx-binding.js";

const { onnx } = onnxProto;

export interface Operand {
  data: Float32Array | Int32Array | Int8Array | Uint8Array;
  shape: readonly number[];
}

/** Runs at once, writing into the arrays of `outputs`. Shapes may differ from call to call. */
export type Graph = (inputs: readonly Operand[], outputs: readonly Operand[]) => void;

/** The name of a value in the graph, or a constant list of whole numbers. */
type Argument = string | number[];
type Attributes = Record<string, number | number[]>;

export interface GraphBuilder {
  /** Adds an operator and returns the name of its result. */
  op(type: string, args: Argument[], attributes?: Attributes): string;
  /** Cuts a value into equal parts along its first axis. */
  split(value: string, parts: number): string[];
}

type ElementType = keyof typeof ELEMENT_TYPES;

const { FLOAT, INT8, INT32, INT64, UINT8 } = onnx.TensorProto.DataType;
const ELEMENT_TYPES = { float32: FLOAT, int32: INT32, int8: INT8, uint8: UINT8 };
const CONTRIB_DOMAIN = "com.microsoft";
const CONTRIB_OPERATORS = new Set(["FusedMatMul"]);

/**
 * After a run the binding copies every output into a fresh array, even one that it wrote into ours, which
 * costs a fifth of a step. So each graph's first output is an empty sequence, at which that copying gives up.
 */
const STOP_OUTPUT = "stop";
const STOP_MESSAGE = "Non tensor type is temporarily not supported.";

/** `types` are those of the inputs and then the outputs; what it leaves out is `float32`. */
export async function compileGraph<const Inputs extends readonly string[]>(
  inputs: Inputs,
  build: (graph: GraphBuilder, ...inputs: Inputs) => string[],
  threads: number,
  types: readonly ElementType[] = [],
): Promise<Graph> {
  const { bytes, outputs } = encodeModel(inputs, types, (graph) => build(graph, ...inputs));
  const { Session, Tensor } = loadOnnxBinding();
  const session = new Session();
  await session.loadModel(bytes.buffer, bytes.byteOffset, bytes.byteLength, {
    logSeverityLevel: 4,
    intraOpNumThreads: threads,
    graphOptimizationLevel: "disabled",
    // A plan is kept for every shape seen, and our shapes seldom repeat.
    enableMemPattern: false,
    // Every session owns a thread pool, and an idle pool that spins starves the busy one.
    extra: { session: { force_spinning_stop: "1" } },
  });
  const bind = (names: readonly string[], operands: readonly Operand[]): Record<string, Tensor> =>
    Object.fromEntries(operands.map(({ data, shape }, i) => [names[i], new Tensor(data, shape)]));
  return (from, into) => {
    try {
      session.run(bind(inputs, from), { [STOP_OUTPUT]: null, ...bind(outputs, into) }, {});
    } catch (error) {
      if (!(error instanceof Error && error.message === STOP_MESSAGE)) throw error;
    }
  };
}

function encodeModel(
  inputs: readonly string[],
  types: readonly ElementType[],
  build: (graph: GraphBuilder) => string[],
): { bytes: Uint8Array; outputs: string[] } {
  const { INT, INTS } = onnx.AttributeProto.AttributeType;
  const node: object[] = [];
  const initializer: object[] = [];

  const nameOf = (argument: Argument): string => {
    if (typeof argument === "string") return argument;
    const name = `constant${initializer.length}`;
    initializer.push({ name, dataType: INT64, dims: [argument.length], int64Data: argument });
    return name;
  };
  const addNode = (opType: string, args: Argument[], attributes: Attributes, results: number): string[] => {
    const output = Array.from({ length: results }, (_, i) => `${opType}${node.length}_${i}`);
    const attribute = Object.entries(attributes).map(([name, value]) =>
      Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: INT, i: value },
    );
    const domain = CONTRIB_OPERATORS.has(opType) ? CONTRIB_DOMAIN : "";
    node.push({ opType, domain, input: args.map(nameOf), output, attribute });
    return output;
  };
  const outputs = build({
    op: (type, args, attributes = {}) => addNode(type, args, attributes, 1)[0]!,
    split: (value, parts) => addNode("Split", [value], { axis: 0, num_outputs: parts }, parts),
  });

  const ends = [...inputs, ...outputs];
  const declare = (name: string): object => {
    const elemType = ELEMENT_TYPES[types[ends.indexOf(name)] ?? "float32"];
    return { name, type: { tensorType: { elemType } } };
  };
  node.push({ opType: "SequenceEmpty", output: [STOP_OUTPUT] });
  const stop = {
    name: STOP_OUTPUT,
    type: { sequenceType: { elemType: { tensorType: { elemType: FLOAT } } } },
  };
  const bytes = onnx.ModelProto.encode({
    irVersion: 9,
    opsetImport: [{ version: 20 }, { domain: CONTRIB_DOMAIN, version: 1 }],
    graph: {
      name: "kernel",
      node,
      initializer,
      input: inputs.map(declare),
      output: [stop, ...outputs.map(declare)],
    },
  }).finish();
  return { bytes, outputs };
}
