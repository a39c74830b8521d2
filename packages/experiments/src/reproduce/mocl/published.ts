// biome-ignore-all lint/suspicious/noApproximativeNumericConstant: 0.7071 is an F1.
/** What Xu, Zheng, Cai and Chua (Findings of ACL 2023) print. Each list is in the order of `DOMAINS`. */

export const DOMAINS = ["politics", "science", "music", "literature", "ai"] as const;
export type Domain = (typeof DOMAINS)[number];

const WEIGHTS = [0.7, 1, 1, 0.1, 0.1];
const ADAPTED_WEIGHTS = [0.1, 0.7, 0.1, 0.3, 0.1];

/** Test F1 from Twitter, by our name for the system. */
const F1: Readonly<Record<string, number[]>> = {
  sequential: [0.686, 0.6223, 0.6806, 0.6191, 0.5472],
  joint: [0.6752, 0.6451, 0.6774, 0.6138, 0.5705],
  "joint-mocl": [0.7135, 0.6901, 0.7119, 0.6491, 0.5998],
  modular: [0.7462, 0.7137, 0.7441, 0.6967, 0.6455],
  "modular-mocl": [0.7513, 0.7283, 0.7715, 0.7071, 0.6787],
};
const ADAPTED_F1: Readonly<Record<string, number[]>> = {
  "modular-mocl": [0.7778, 0.7508, 0.8002, 0.7209, 0.6994],
};

/** `modular-mocl` on music. */
const F1_BY_NEGATIVES: Readonly<Record<number, number>> = { 1: 0.7608, 3: 0.7637, 9: 0.7616, 18: 0.7559 };

/** Shown beneath our own figures. */
export const QUOTED: Readonly<Record<string, number[]>> = {
  "BiLSTM-CRF": [0.5364, 0.4733, 0.4885, 0.4523, 0.44],
  "MTD + MoCL": F1["modular-mocl"]!,
  "MTD + MoCL, after DAPT": ADAPTED_F1["modular-mocl"]!,
  "TOPT (EMNLP 2024)": [0.8155, 0.8016, 0.8203, 0.7785, 0.7234],
};

export interface Contrast {
  bridge: "entity" | "label" | "both";
  negatives: number;
  weight: number;
}

export function publishedContrast(domain: Domain, isAdapted: boolean): Contrast {
  const weight = (isAdapted ? ADAPTED_WEIGHTS : WEIGHTS)[DOMAINS.indexOf(domain)]!;
  return { bridge: "both", negatives: 2, weight };
}

export function publishedF1(
  system: string,
  domain: Domain,
  isAdapted: boolean,
  contrast?: Contrast,
): number | undefined {
  const usual = publishedContrast(domain, isAdapted);
  const { bridge, negatives, weight } = contrast ?? usual;
  if (bridge !== usual.bridge || weight !== usual.weight) return undefined;
  if (negatives === usual.negatives) return (isAdapted ? ADAPTED_F1 : F1)[system]?.[DOMAINS.indexOf(domain)];
  return system === "modular-mocl" && domain === "music" && !isAdapted
    ? F1_BY_NEGATIVES[negatives]
    : undefined;
}
