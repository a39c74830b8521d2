export type { Scalar, Tensor, Tensor2D } from "@tensorflow/tfjs-core";
export type { AdamWSettings, Defer, Device, Differentiable, ParameterGroup } from "./device.js";
export { checkRows } from "./devices/check-rows.js";
export { measureQuantisedLimit } from "./devices/cpu/limit.js";
export { type CpuProfile, type KernelTime, profileCpu } from "./devices/cpu/profile.js";
export { chooseThreads } from "./devices/cpu/thread-count.js";
export { loadWasmKernels } from "./devices/cpu/wasm.js";
export { type DeviceStatus, listDevices } from "./devices/list-devices.js";
export { type DeviceOptions, openDevice } from "./devices/open-device.js";
export { relativeAttention } from "./devices/relative-attention.js";
export { type GpuKernelTime, type GpuProfile, profileWebGpu } from "./devices/webgpu/profile.js";
export { mergeAdapter } from "./merge-adapter.js";
export type {
  Adapter,
  DenseLayer,
  Dropout,
  Lookup,
  NormLayer,
  Operations,
  Parameter,
  Precision,
} from "./operations.js";
export type { QuantisedWeight, Quantiser } from "./quantisation.js";
export { SafetensorsFile, type TensorToWrite, writeSafetensors } from "./safetensors.js";
export type { DevSet, StepWork, TrainingPlan } from "./training/fit.js";
export { digestOf, type Identity } from "./training/identity.js";
export type { CheckpointOptions, CheckpointProgress } from "./training/options.js";
export { linearSchedule, type Schedule } from "./training/schedule.js";
export { type Losses, type Step, type TrainOptions, train } from "./training/train.js";
export type { EpochSummary, TrainerState } from "./training/trainer-state.js";
export {
  type TrainedModel,
  type Trainer,
  type TrainingRun,
  type TrainingRunOptions,
  withTrainingRun,
} from "./training/training-run.js";
