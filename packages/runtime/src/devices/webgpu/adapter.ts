/** What is known of an adapter. It crosses from the probe's process as JSON. */
export interface AdapterFacts {
  vendor: string;
  device: string;
  description: string;
  isFallbackAdapter: boolean;
  /** The most bytes that a kernel can bind as one tensor. */
  largestTensor: number;
}

export const ADAPTER_OPTIONS = { powerPreference: "high-performance" } as const;

// Not every software driver calls itself a fallback.
const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|basic.render/i;

/** The word table of XLM-RoBERTa large, the default for text that is not English, in 32 bits. It is under 1 GiB. */
const LARGEST_COMMON_TABLE = 250_002 * 1024 * 4;

/** The probe runs this function's text, so it must use nothing from outside itself. */
export function factsOf({ info, limits }: GPUAdapter): AdapterFacts {
  const { vendor, device, description, isFallbackAdapter } = info;
  const largestTensor = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
  return { vendor, device, description, isFallbackAdapter, largestTensor };
}

export function isSoftware({ device, description, isFallbackAdapter }: AdapterFacts): boolean {
  return isFallbackAdapter || SOFTWARE_NAMES.test(`${device} ${description}`);
}

export function describeAdapter(facts: AdapterFacts): string {
  return isSoftware(facts)
    ? `a software adapter that is no GPU (${facts.description || facts.device}), through WebGPU`
    : `${facts.device || facts.vendor || "a GPU"}, through WebGPU`;
}

/** Why `auto` should leave this adapter alone, if it should. */
export function drawbackOf(facts: AdapterFacts): string | undefined {
  if (isSoftware(facts)) return "its only adapter is software";
  if (facts.largestTensor >= LARGEST_COMMON_TABLE) return undefined;
  return `its adapter holds at most ${Math.floor(facts.largestTensor / 2 ** 20)} MiB in one tensor`;
}
