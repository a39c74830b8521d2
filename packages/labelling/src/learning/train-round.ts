import { type Recogniser, type TrainingOptions, trainRecogniser } from "@nomen/recognition";

export interface RoundOptions extends TrainingOptions {
  /** Where the model is kept between rounds. */
  folder: string;
  /** Whether to go on from the model that is there. */
  isWarm: boolean;
}

/** Trains once through what `planRound` chose, and saves the adapters alone. */
export async function trainRound({ folder, isWarm, encoder, ...rest }: RoundOptions): Promise<Recogniser> {
  const { recogniser } = await trainRecogniser({
    preset: "fast",
    epochs: 1,
    ...rest,
    ...(isWarm ? { from: folder } : { encoder }),
    adapterOnly: true,
  });
  await recogniser.save(folder, { adapterOnly: true });
  return recogniser;
}
