import type { Tensor, Tensor2D, TensorInfo } from "@tensorflow/tfjs-core";
import type { DenseLayer } from "../../operations.js";
import type { GpuBackend } from "./backend.js";
import { addColumnSums } from "./column-sums.js";
import type { GpuContext } from "./context.js";
import { gelu } from "./elementwise.js";
import type { GpuParameter } from "./parameter.js";
import { multiply, type ProductOptions, transposed, whole } from "./product.js";

interface GpuLayer {
  weight: GpuParameter;
  bias: GpuParameter;
  adapter?: { down: GpuParameter; up: GpuParameter; scale: number };
}

/** The three products of y = x · weightᵀ. */
interface Products {
  forward(x: TensorInfo, y: TensorInfo, options: ProductOptions): void;
  backward(dy: TensorInfo, dx: TensorInfo, options: ProductOptions): void;
  /** It does nothing for a frozen weight. */
  addGradient(dy: TensorInfo, x: TensorInfo): void;
}

function productsOf(backend: GpuBackend, weight: GpuParameter, label: string): Products {
  const weights = whole(weight.value);
  return {
    forward(x, y, options) {
      const views = [whole(x), transposed(weights), whole(y)] as const;
      multiply(backend, [x, weight.value, y], [views], { label, ...options });
    },
    backward(dy, dx, options) {
      multiply(backend, [dy, weight.value, dx], [[whole(dy), weights, whole(dx)]], { label, ...options });
    },
    addGradient(dy, x) {
      if (!weight.trainable) return;
      const options = { label: `${label} gradient`, accumulate: true };
      multiply(
        backend,
        [dy, x, weight.claimGradient()],
        [[transposed(whole(dy)), whole(x), weights]],
        options,
      );
    },
  };
}

/** An adapter's products add to the weight's results in place, so the tape sees one operation. */
export function dense(context: GpuContext, x: Tensor2D, layer: DenseLayer): Tensor2D {
  const { backend, tape } = context;
  const { weight, bias, adapter } = layer as GpuLayer;
  const rows = x.shape[0];
  const main = productsOf(backend, weight, "weight product");
  const side = adapter && {
    down: productsOf(backend, adapter.down, "adapter product"),
    up: productsOf(backend, adapter.up, "adapter product"),
    factor: adapter.scale,
    shape: [rows, adapter.down.shape[0]!],
  };
  const needsInput = [weight, adapter?.down, adapter?.up].some((part) => part?.trainable);

  const backward = (dy: Tensor2D, [input, low]: Tensor[]): Tensor[] => {
    const dx = backend.empty(x.shape);
    main.addGradient(dy, input!);
    if (bias.trainable) addColumnSums(backend, bias.claimGradient(), dy);
    main.backward(dy, dx, {});
    if (side) {
      const dLow = backend.empty(side.shape);
      side.up.addGradient(dy, low!);
      side.up.backward(dy, dLow, { factor: side.factor });
      side.down.addGradient(dLow, input!);
      side.down.backward(dLow, dx, { accumulate: true });
    }
    return [dx];
  };

  const y = tape.record([x], needsInput || bias.trainable, () => {
    const value = backend.empty([rows, weight.shape[0]!]);
    const saved: Tensor[] = [x];
    main.forward(x, value, { bias: bias.value });
    if (side) {
      const low = backend.empty(side.shape);
      side.down.forward(x, low, { factor: side.factor });
      side.up.forward(low, value, { accumulate: true });
      saved.push(low);
    }
    return { value, saved: needsInput ? saved : [], backward };
  });
  return layer.activation ? gelu(context, y) : y;
}
