import { trainRecogniser } from "../../packages/recognition/dist/index.js";
import { openDevice } from "../../packages/runtime/dist/index.js";

/**
 * The first step of `trainRecogniser`: its loss, and the clipped gradient of all that it trains. `startCount` is
 * called just before the step, and returns the function that is called just after it for its `counts`.
 */
export async function firstStep(options, startCount) {
  const device = await openDevice(options);
  const { adamW } = device;
  const stop = new AbortController();
  let parameters, endCount, step;
  device.adamW = (groups, settings) => {
    parameters = groups.flatMap((group) => group.parameters);
    adamW(groups, settings);
  };
  const onProgress = ({ kind, losses }) => {
    if (kind === "start") endCount = startCount?.();
    if (kind !== "step") return;
    const counts = endCount?.();
    // After one update, AdamW's first moment is in proportion to the gradient.
    const moments = parameters.map(async (parameter) => (await parameter.readMoment("first")).slice());
    step = Promise.all(moments).then((gradients) => ({ loss: losses.loss, gradients, counts }));
    stop.abort();
  };
  try {
    await trainRecogniser({ ...options, onProgress, signal: stop.signal });
  } catch (error) {
    if (!step) throw error;
  } finally {
    device.adamW = adamW;
  }
  return step;
}

/** The distance between two steps' gradients, as a share of the second's length. */
export function gradientError(actual, expected) {
  let [difference, length] = [0, 0];
  for (const [i, values] of expected.gradients.entries()) {
    for (let at = 0; at < values.length; at++) {
      difference += (actual.gradients[i][at] - values[at]) ** 2;
      length += values[at] ** 2;
    }
  }
  return Math.sqrt(difference / length);
}
