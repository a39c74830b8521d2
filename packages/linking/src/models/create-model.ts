import { createRandom } from "@nomen/core";
import type { Device, Parameter } from "@nomen/runtime";
import type { Block } from "../blocks.js";
import type { LinkerSettings } from "../settings.js";
import { createDefaultModel } from "./default-model.js";
import { createGlobalModel } from "./global-model.js";
import type { LinkModel, ModelOptions } from "./link-model.js";
import { createLocalModel } from "./local-model.js";

export interface Model extends LinkModel<Block> {
  device: Device;
  /** All of them, by name. */
  parameters: Readonly<Record<string, Parameter>>;
  /** The scores of each mention's options. */
  predict(block: Block): Promise<Float32Array[]>;
  dispose(): void;
}

function forRecipe({ recipe, ...options }: LinkerSettings & ModelOptions): LinkModel<Block> {
  if (recipe === "default") {
    const model = createDefaultModel(options);
    return { ...model, score: ({ evidence }) => model.score(evidence!) };
  }
  const model = recipe === "local" ? createLocalModel(options) : createGlobalModel(options);
  return { ...model, score: ({ input }) => model.score(input!) };
}

export function createModel(settings: LinkerSettings, device: Device, width: number): Model {
  const model = forRecipe({
    ...settings,
    device,
    width,
    random: createRandom(settings.seed).fork("weights"),
  });
  const parameters = { ...model.body, ...model.output };
  return {
    ...model,
    device,
    parameters,
    async predict(block) {
      const tensor = device.run(() => model.score(block));
      const scores = await tensor.data<"float32">().finally(() => tensor.dispose());
      let end = 0;
      return block.choices.map(({ options: { length } }) => {
        end += length;
        return scores.subarray(end - length, end);
      });
    },
    dispose() {
      for (const parameter of Object.values(parameters)) parameter.dispose();
    },
  };
}
