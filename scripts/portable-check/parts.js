/**
 * What follows the search for an adapter, the most wanted first. Each is a file in `parts`, and may take this
 * `share` of the time, or what is left. A part that is only for comparison cannot fail the check.
 */
export const PARTS = {
  contract: { device: "webgpu", needs: ["adapter"], share: 0.25 },
  weights: { needs: [], share: 0.15 },
  agreement: { device: "webgpu", needs: ["adapter", "weights"], share: 0.25 },
  webgpu: { module: "speed", device: "webgpu", needs: ["adapter", "weights"], share: 0.4 },
  pytorch: { needs: ["weights"], share: 0.4, isForComparison: true },
  cpu: { module: "speed", device: "cpu", needs: ["weights"], share: 0.25, isForComparison: true },
};
