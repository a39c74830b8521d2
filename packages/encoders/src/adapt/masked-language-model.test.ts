import { describe, expect, onTestFinished, test } from "vitest";
import {
  ARCHITECTURES,
  device,
  expectClose,
  fixture,
  readTensors,
  renameTensors,
  temporaryFolder,
} from "../../test/helpers.js";
import { maskedAnswers, writeMaskedModel } from "../../test/masked-language.js";
import { readConfig } from "../config.js";
import { countChosen } from "./mask-block.js";
import { MaskedLanguageModel } from "./masked-language-model.js";

async function open(folder) {
  const model = await MaskedLanguageModel.read(folder, "tiny", await readConfig(folder), {
    device,
    train: {},
  });
  onTestFinished(() => model.dispose());
  return model;
}

describe.each(ARCHITECTURES.filter((each) => each !== "electra"))("%s", (architecture) => {
  test("has transformers' loss, and its gradient for the tied embeddings", async () => {
    const { maskId, blocks, loss, gradient } = maskedAnswers(architecture);
    const model = await open(writeMaskedModel(temporaryFolder(), architecture));
    expect(model.vocabulary.maskId).toBe(maskId);
    const value = device.backward(() => model.loss(blocks, 1 / countChosen(blocks)));
    expectClose(await value.data(), [loss]);
    expectClose(await model.encoder.tensors[0].parameter.readGradient(), gradient);
  });

  test("is written as transformers wrote it", async () => {
    const [source, saved] = [writeMaskedModel(temporaryFolder(), architecture), temporaryFolder()];
    await (await open(source)).write(saved);
    expect(await readTensors(saved)).toEqual(await readTensors(source));
    const { json, savedByNomen } = await readConfig(saved);
    expect([json.architectures, savedByNomen]).toEqual([[maskedAnswers(architecture).model], false]);
  });
});

test("an encoder that was trained to spot replaced pieces is refused, whatever head its file has", async () => {
  const deberta = writeMaskedModel(temporaryFolder(), "deberta-v2");
  await renameTensors(deberta, (name) =>
    name.replace(/^cls.predictions(.transform)?/, "lm_predictions.lm_head"),
  );
  for (const folder of [deberta, fixture("electra").folder])
    await expect(open(folder)).rejects.toThrow("it has no masked-language head");
});
