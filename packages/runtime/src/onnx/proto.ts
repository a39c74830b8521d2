import { createRequire } from "node:module";
import type OnnxProto from "onnx-proto";

// Users get only our build's bundle of that package, so no exported type may lead to this file.
export const { onnx }: typeof OnnxProto = createRequire(import.meta.url)("../../dist/bundled/onnx-proto.cjs");
