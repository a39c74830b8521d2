import { onnx } from "./proto.js";

/** The name of a value in the graph, or a constant: a float, a whole number, or a list of whole numbers. */
type Argument = string | number | bigint | number[];
type Attributes = Record<string, number | number[]>;

export interface GraphBuilder {
  /** Adds an operator and returns the name of its result. */
  op(type: string, args: Argument[], attributes?: Attributes): string;
  /** Cuts a value into equal parts along an axis, by default its first. */
  split(value: string, parts: number, axis?: number): string[];
}

const { FLOAT, INT8, INT32, INT64, UINT8 } = onnx.TensorProto.DataType;
export type ElementType = "float32" | "int32" | "int64" | "int8" | "uint8";
export const ELEMENT_TYPES: Record<ElementType, number> = {
  float32: FLOAT,
  int32: INT32,
  int64: INT64,
  int8: INT8,
  uint8: UINT8,
};

export const IR_VERSION = 9;
export const STANDARD_OPERATORS = { domain: "", version: 20 };
export const CONTRIB_OPERATORS = { domain: "com.microsoft", version: 1 };

const CONTRIB_TYPES = new Set(["FusedMatMul"]);
const FLOAT_ATTRIBUTES = new Set(["alpha", "epsilon"]);

/** A builder, and the lists of ONNX's `GraphProto` that it fills. */
export function startGraph(): { graph: GraphBuilder; node: object[]; initializer: object[] } {
  const node: object[] = [];
  const initializer: object[] = [];

  const nameOf = (argument: Argument): string => {
    if (typeof argument === "string") return argument;
    const name = `constant${initializer.length}`;
    initializer.push({ name, ...constantOf(argument) });
    return name;
  };
  const addNode = (opType: string, args: Argument[], attributes: Attributes, results: number): string[] => {
    const output = Array.from({ length: results }, (_, i) => `${opType}${node.length}_${i}`);
    const attribute = Object.entries(attributes).map(([name, value]) => attributeOf(name, value));
    const { domain } = CONTRIB_TYPES.has(opType) ? CONTRIB_OPERATORS : STANDARD_OPERATORS;
    node.push({ opType, domain, input: args.map(nameOf), output, attribute });
    return output;
  };
  const graph: GraphBuilder = {
    op: (type, args, attributes = {}) => addNode(type, args, attributes, 1)[0]!,
    split: (value, parts, axis = 0) => addNode("Split", [value], { axis, num_outputs: parts }, parts),
  };
  return { graph, node, initializer };
}

function constantOf(value: Exclude<Argument, string>): object {
  if (typeof value === "number") return { dataType: FLOAT, floatData: [value] };
  if (typeof value === "bigint") return { dataType: INT64, int64Data: [Number(value)] };
  return { dataType: INT64, dims: [value.length], int64Data: value };
}

function attributeOf(name: string, value: number | number[]): object {
  const types = onnx.AttributeProto.AttributeType;
  if (Array.isArray(value)) return { name, type: types.INTS, ints: value };
  return FLOAT_ATTRIBUTES.has(name)
    ? { name, type: types.FLOAT, f: value }
    : { name, type: types.INT, i: value };
}
