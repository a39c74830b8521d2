import { byOffset } from "../../onnx/by-offset.js";
import {
  CONTRIB_OPERATORS,
  ELEMENT_TYPES,
  type GraphBuilder,
  IR_VERSION,
  STANDARD_OPERATORS,
  startGraph,
} from "../../onnx/graph-builder.js";
import { onnx } from "../../onnx/proto.js";
import { CONSTANTS_FILE, type Graph, loadOnnxRuntime } from "./threads/onnxruntime.js";
import { panelGraph } from "./threads/product-tasks.js";

// The work that ONNX Runtime does best: products, with the widest vectors that the processor has.

type Build = (graph: GraphBuilder, ...inputs: string[]) => string[];
type Signature = Omit<Graph, "session">;

function encodeModel(
  { inputs, outputs, types }: Signature,
  node: object[],
  initializer: object[],
): Uint8Array {
  const ends = [...inputs, ...outputs].map((name, i) => ({
    name,
    type: { tensorType: { elemType: types[i] } },
  }));
  const [input, output] = [ends.slice(0, inputs.length), ends.slice(inputs.length)];
  return onnx.ModelProto.encode({
    irVersion: IR_VERSION,
    opsetImport: [STANDARD_OPERATORS, CONTRIB_OPERATORS],
    graph: { name: "kernel", node, initializer, input, output },
  }).finish();
}

const compiled = new Map<string, Graph>();

/** A graph over floats, compiled when `key` is first asked for. Shapes may differ from run to run. */
function compileGraph(key: string, inputCount: number, build: Build, threads = 1): Graph {
  const known = compiled.get(`${key}/${threads}`);
  if (known) return known;
  const { graph, node, initializer } = startGraph();
  const inputs = Array.from({ length: inputCount }, (_, i) => `input${i}`);
  const outputs = build(graph, ...inputs);
  const signature = { inputs, outputs, types: [...inputs, ...outputs].map(() => ELEMENT_TYPES.float32) };
  const model = encodeModel(signature, node, initializer);
  const runtime = loadOnnxRuntime();
  const session = runtime.createSession(model, { threads });
  runtime.own(session);
  compiled.set(`${key}/${threads}`, { ...signature, session });
  return { ...signature, session };
}

/** The product by constant signed bytes `[depth, columns]`, which a session packs once. */
export function encodePanelModel(depth: number, columns: number): Uint8Array {
  const panel = {
    name: "panel",
    dims: [depth, columns],
    dataType: ELEMENT_TYPES.int8,
    dataLocation: onnx.TensorProto.DataLocation.EXTERNAL,
    externalData: [{ key: "location", value: CONSTANTS_FILE }],
  };
  return encodeModel(
    panelGraph(0),
    [{ opType: "MatMulInteger", input: ["x", "panel"], output: ["y"] }],
    [panel],
  );
}

/** (a, b) → a · b, or (a, b, c) → a · b + c, where c may be the result itself. */
export function productGraph(inputs: 2 | 3, transpose: { transA?: 1; transB?: 1 }, threads = 1): Graph {
  const key = `product/${inputs}/${transpose.transA}/${transpose.transB}`;
  return compileGraph(key, inputs, ({ op }, ...factors) => [op("Gemm", factors, transpose)], threads);
}

/** (a, b) → scale · a · b, or with `transB` the same by the transpose of b. */
export function scaledProductGraph(scale: number, transB: boolean): Graph {
  return compileGraph(`scaledProduct/${scale}/${transB}`, 2, ({ op }, a, b) => [
    op("Gemm", [a, b], { transB: Number(transB), alpha: scale }),
  ]);
}

/** (dy, x) → dyᵀ · x, plus a third input if given. Transposing both first is a tenth faster than leaving it to Gemm. */
export function weightGradientGraph(inputs: 2 | 3, threads: number): Graph {
  const build: Build = ({ op }, dy, x, ...sum) => {
    const factors = [dy, x].map((factor) => op("Transpose", [factor], { perm: [1, 0] }));
    return [op("Gemm", [...factors, ...sum], { transB: 1 })];
  };
  return compileGraph(`weightGradient/${inputs}`, inputs, build, threads);
}

/**
 * On `[heads, length, headSize]`: (q, k, v, mask?) → y, or going back (dy, q, k, v, mask?) → (dq, dk, dv).
 * That computes the attention weights again, which is cheap, whereas keeping them grows with length squared.
 * With `isRelative`, v is followed by the two halves of the offsets' keys and of their queries, and dv by theirs.
 */
export function attentionGraph(
  headSize: number,
  { isMasked, isBackward, isRelative }: Record<"isMasked" | "isBackward" | "isRelative", boolean>,
): Graph {
  const alpha = (headSize * (isRelative ? 3 : 1)) ** -0.5;
  const build: Build = (graph, ...inputs) => {
    const { op, split } = graph;
    const [dy, mask] = [isBackward ? inputs.shift()! : "", isMasked && inputs.pop()];
    const [q, k, v, ...halves] = inputs as [string, string, string, ...string[]];
    const masked = (x: string): string => (mask ? op("Mul", [x, mask]) : x);
    const scaled = (a: string, b: string, transpose?: { transA: 1 } | { transB: 1 }): string =>
      op("FusedMatMul", [a, b], { ...transpose, alpha });
    const transposed = (x: string): string => op("Transpose", [x], { perm: [0, 2, 1] });
    const joined = (from: number): string => op("Concat", halves.slice(from, from + 2), { axis: 1 });
    const relative = isRelative && {
      keys: joined(0),
      queries: joined(2),
      ...byOffset(graph, op("Shape", [q], { start: 1, end: 2 })),
    };

    let scores = scaled(q, k, { transB: 1 });
    if (relative) {
      const { keys, queries, toPairs } = relative;
      const ofKeys = transposed(toPairs(scaled(k, queries, { transB: 1 })));
      scores = op("Sum", [scores, toPairs(scaled(q, keys, { transB: 1 })), ofKeys]);
    }
    const weights = op("Softmax", [scores]);
    if (!isBackward) return [op("MatMul", [masked(weights), v])];

    const dWeights = masked(op("FusedMatMul", [dy, v], { transB: 1 }));
    const centred = op("Sub", [dWeights, op("ReduceSum", [op("Mul", [dWeights, weights]), [2]])]);
    const dScores = op("Mul", [weights, centred]);
    const [dq, dk] = [scaled(dScores, k), scaled(dScores, q, { transA: 1 })];
    const dv = op("FusedMatMul", [masked(weights), dy], { transA: 1 });
    if (!relative) return [dq, dk, dv];

    const [ofQueries, ofKeys] = [relative.fromPairs(dScores), relative.fromPairs(transposed(dScores))];
    return [
      op("Add", [dq, scaled(ofQueries, relative.keys)]),
      op("Add", [dk, scaled(ofKeys, relative.queries)]),
      dv,
      ...split(scaled(ofQueries, q, { transA: 1 }), 2, 1),
      ...split(scaled(ofKeys, k, { transA: 1 }), 2, 1),
    ];
  };
  const inputs = (isRelative ? 7 : 3) + Number(isMasked) + Number(isBackward);
  return compileGraph(`attention/${headSize}/${isMasked}/${isBackward}/${isRelative}`, inputs, build);
}
