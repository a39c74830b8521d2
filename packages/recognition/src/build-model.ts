import type { Random } from "@nomen/core";
import type { BertEncoder } from "@nomen/encoders/internal";
import type { Part } from "./classifier.js";
import { customNetwork } from "./custom-network.js";
import { LinearTagger } from "./linear-tagger.js";
import { SPAN_TAGS, typeTags } from "./modular/labels.js";
import { modularNetwork } from "./modular/network.js";
import { ModularTagger } from "./modular/tagger.js";
import { linearNetwork, type Network } from "./network.js";
import type { Settings } from "./settings.js";
import { inheritHead, type Origin, type StartingPoint } from "./starting-point.js";
import { bioTags } from "./tag-set.js";
import type { Domain, Tagger, TaggerFactory } from "./tagger.js";
import { createZeroLayer } from "./tied-head.js";

export interface Blueprint {
  start: StartingPoint;
  encoder: BertEncoder;
  /** The target first. */
  domains: readonly Domain[];
  settings: Settings;
  createTagger: TaggerFactory | undefined;
  random: Random;
  openEncoder(origin: Origin): Promise<BertEncoder>;
  /** Takes what must be freed when training ends, unless the network has it. */
  hold(...parts: readonly Part[]): void;
}

/** One set of weights, as training sees it and as prediction does. */
export interface UntrainedModel {
  tagger: Tagger;
  network: Network;
}

export function buildModel(blueprint: Blueprint): Promise<UntrainedModel> | UntrainedModel {
  const { createTagger, settings } = blueprint;
  if (createTagger) return buildCustom(createTagger, blueprint);
  return settings.recipe === "modular" ? buildModular(blueprint) : buildLinear(blueprint);
}

async function buildLinear(blueprint: Blueprint): Promise<UntrainedModel> {
  const { start, encoder, domains, settings, random, hold } = blueprint;
  const target = domains[0]!;
  const tagger = new LinearTagger(encoder, domains, random, settings.tiedHead);
  hold(...tagger.headParameters);
  const classifier = { encoder, head: tagger.heads.get(target)!, tags: bioTags(target.types) };
  await inheritHead(classifier, start);
  const { tied } = tagger;
  if (!tied) return { tagger, network: linearNetwork(classifier) };

  const head = createZeroLayer(encoder.device, classifier.tags.length, encoder.width, false);
  hold(head.weight, head.bias);
  const network = linearNetwork({ ...classifier, head });
  const parts = [...network.parts, ...tagger.headParameters];
  return { tagger, network: { ...network, parts, refresh: () => tied.foldInto(head) } };
}

async function buildModular(blueprint: Blueprint): Promise<UntrainedModel> {
  const { start, encoder, domains, settings, random, openEncoder, hold } = blueprint;
  const target = domains[0]!;
  const spanOrigin = start.spans ?? { ...start, tags: [] };
  const spanEncoder = await openEncoder(spanOrigin);
  const { typeNames } = settings;
  const tagger = new ModularTagger({ spanEncoder, typeEncoder: encoder, domains, typeNames, random });
  hold(tagger, ...tagger.headParameters);
  const span = { encoder: spanEncoder, head: tagger.span.heads.get(target)!, tags: SPAN_TAGS };
  const type = { encoder, head: tagger.type.heads.get(target)!, tags: typeTags(target.types) };
  await inheritHead(span, spanOrigin);
  await inheritHead(type, start);
  return { tagger, network: modularNetwork(span, type) };
}

function buildCustom(create: TaggerFactory, { encoder, domains, random, hold }: Blueprint): UntrainedModel {
  const custom = create({ encoder, domains, random });
  hold(...custom.headParameters);
  const tagger: Tagger = {
    encoder,
    headParameters: custom.headParameters,
    forward: custom.forward.bind(custom),
    followUps: custom.followUps?.bind(custom),
    afterUpdate: custom.afterUpdate?.bind(custom),
  };
  return { tagger, network: customNetwork(custom, encoder, domains) };
}
