import { writeRandomEncoder } from "../../../packages/experiments/dist/bench/random-inputs.js";
import { encoderFolder } from "../workload.js";

export default async function writeWeights(settings) {
  await writeRandomEncoder(encoderFolder(settings), settings.size.encoder);
}
