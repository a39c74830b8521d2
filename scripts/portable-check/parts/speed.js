import { trainRecogniser } from "../../../packages/recognition/dist/index.js";
import { openDevice, profileCpu, profileWebGpu } from "../../../packages/runtime/dist/index.js";
import { loadTokenizer } from "../../../packages/tokenization/dist/index.js";
import { firstStep } from "../first-step.js";
import { sentencesOf, trainingOptions } from "../workload.js";

const PROFILES = { cpu: profileCpu, webgpu: profileWebGpu };

async function secondsOf(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Trains and predicts as a user's program does. The speeds leave out loading and compiling, as PyTorch's do. */
export default async function measureSpeed(settings, report) {
  const [options, profile] = [trainingOptions(settings), PROFILES[settings.device]];
  await report({ underWay: "the first step", description: (await openDevice(options)).description });
  const secondsToFirstStep = await secondsOf(() => firstStep(options));

  await report({ underWay: "training", secondsToFirstStep });
  const { recogniser, piecesPerSecond } = await trainRecogniser(options);

  await report({ underWay: "prediction", trainPiecesPerSecond: piecesPerSecond });
  const [sentences, tokenizer] = [sentencesOf(settings, "test"), await loadTokenizer(options.encoder)];
  // Like PyTorch's, the count has each sentence's start and end pieces.
  const pieces = sentences.flatMap(({ words }) => [
    0,
    0,
    ...words.flatMap((word) => tokenizer.encodeWord(word)),
  ]);
  const predict = async (count) => {
    for await (const _ of recogniser.predictAll(
      sentences.slice(0, count).map(({ words }) => words.join(" ")),
    ));
  };
  const some = Math.ceil(sentences.length / 10);
  await predict(some);
  const predictPiecesPerSecond = pieces.length / (await secondsOf(() => predict(sentences.length)));

  await report({ underWay: "the profiles", predictPiecesPerSecond });
  await report({ predictionProfile: await profile(() => predict(some)) });
  recogniser.dispose();
  await report({ stepProfile: await profileStep(options, profile) });
}

/** Of the first step alone, without the loading before it. */
async function profileStep(options, profile) {
  let profiled;
  await firstStep(options, () => {
    let end;
    profiled = profile(
      () =>
        new Promise((resolve) => {
          end = resolve;
        }),
    );
    return end;
  });
  return profiled;
}
