import type { Tensor, Tensor2D } from "@tensorflow/tfjs-core";
import type { Dropout, Parameter } from "../../operations.js";
import { isActive } from "../noise.js";
import type { GpuContext } from "./context.js";
import { elementOf, forWeights, scaleOf } from "./halves.js";
import { elementKernel } from "./kernel.js";
import { drawStart, MASK_HELPER, MASK_SIGNATURE, maskArguments } from "./mask.js";
import type { GpuParameter } from "./parameter.js";

// Φ, by formula 7.1.26 of Abramowitz and Stegun for erf, whose error is below 1.5e-7.
const NORMAL_SHARE = `
  fn normalShare(z: f32) -> f32 {
    let t = 1 / (1 + ${0.3275911 * Math.SQRT1_2} * abs(z));
    let series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
    let tail = 0.5 * series * exp(-0.5 * z * z);
    return select(tail, 1 - tail, z > 0);
  }`;

const GELU = elementKernel({
  name: "gelu",
  signature: { x: "in", y: "out" },
  helpers: NORMAL_SHARE,
  body: "y[i] = x[i] * normalShare(x[i]);",
});

const GELU_BACKWARD = elementKernel({
  name: "gelu backward",
  signature: { x: "in", dy: "in", dx: "out" },
  helpers: NORMAL_SHARE,
  body: `
    let z = x[i];
    dx[i] = dy[i] * (normalShare(z) + z * exp(-0.5 * z * z) * ${1 / Math.sqrt(2 * Math.PI)});`,
});

const DROPOUT = elementKernel({
  name: "dropout",
  signature: { x: "in", y: "out", ...MASK_SIGNATURE },
  helpers: MASK_HELPER,
  body: "y[i] = x[i] * kept(i);",
});

const copyOf = forWeights((kind) =>
  elementKernel({
    name: "copy",
    signature: { x: kind, y: "out", scale: "f32" },
    body: `y[i] = args.scale * ${elementOf("x", kind, "i")};`,
  }),
);

const ADD_TO = elementKernel({ name: "add to", signature: { x: "in", y: "out" }, body: "y[i] += x[i];" });

export function gelu({ backend, tape }: GpuContext, x: Tensor2D): Tensor2D {
  const backward = (dy: Tensor2D, [input]: Tensor[]): Tensor[] => {
    const dx = backend.empty(x.shape);
    backend.launch(GELU_BACKWARD, x.size, { x: input!, dy, dx });
    return [dx];
  };
  return tape.record([x], false, () => {
    const value = backend.empty(x.shape);
    backend.launch(GELU, x.size, { x, y: value });
    return { value, saved: [x], backward };
  });
}

export function dropout(context: GpuContext, x: Tensor2D, settings: Dropout | undefined): Tensor2D {
  if (!isActive(settings)) return x;
  const { backend, tape } = context;
  const start = drawStart(settings);
  const drop = (input: Tensor2D): Tensor2D => {
    const y = backend.empty(x.shape);
    backend.launch(DROPOUT, x.size, {
      x: input,
      y,
      ...maskArguments(context, settings, x.size, input, start),
    });
    return y;
  };
  return tape.record([x], false, () => ({ value: drop(x), backward: (dy) => [drop(dy)] }));
}

/** A copy, since an update changes the parameter's own buffer. */
export function watch({ backend, tape }: GpuContext, parameter: Parameter): Tensor {
  const watched = parameter as GpuParameter;
  const backward = (dy: Tensor): Tensor[] => {
    backend.launch(ADD_TO, watched.size, { x: dy, y: watched.claimGradient() });
    return [];
  };
  return tape.record<Tensor>([], watched.trainable, () => {
    const value = backend.empty(watched.shape);
    const x = watched.value;
    backend.launch(copyOf(x), watched.size, { x, y: value, scale: scaleOf(x) });
    return { value, backward };
  });
}
