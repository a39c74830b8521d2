// Times saved recognisers in turns on the same documents, leaving out their loading, after a build:
//   node scripts/predict-speed.js DOCUMENTS MODEL...
import { readLabelledDocuments } from "../packages/datasets/dist/index.js";
import { loadRecogniser } from "../packages/recognition/dist/index.js";

const ROUNDS = 3;

const [source, ...models] = process.argv.slice(2);
const documents = await readLabelledDocuments(source);
const runs = [];
for (const model of models) runs.push({ model, recogniser: await loadRecogniser(model), seconds: [] });

for (let round = 0; round < ROUNDS; round++) {
  for (const { recogniser, seconds } of runs) {
    const started = performance.now();
    await recogniser.evaluate(documents);
    seconds.push((performance.now() - started) / 1000);
  }
}

const median = ({ seconds }) => seconds.toSorted((a, b) => a - b)[ROUNDS >> 1];
for (const run of runs) {
  const [rate, ratio] = [documents.length / median(run), median(runs[0]) / median(run)];
  console.log(`${run.model}: ${rate.toFixed(0)} documents a second, ${ratio.toFixed(1)} times the first's`);
  run.recogniser.dispose();
}
