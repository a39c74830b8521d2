import { InputError, type LabelledSentence, type Random } from "@nomen/core";
import { collectMentions, collectOrdinaryWords, type MentionSet, type Words } from "./mention-dictionary.js";
import { type Filler, nameAsFiller, replaceEntities } from "./replace-entities.js";
import { spellType } from "./spell-type.js";

/** Rewritings of one sentence. Entity `i` of each key stands where entity `i` stood, typed as what was put in. */
export interface Keys {
  positive: LabelledSentence;
  negatives: LabelledSentence[];
}

export interface KeyGenerator {
  /** Undefined for a sentence with no entity. */
  generate(sentence: LabelledSentence, random: Random): Keys | undefined;
}

/** What replaces an entity: a mention, the name of a type, or either by a fair coin. */
export type Bridge = "entity" | "label" | "both";

export interface KeyOptions {
  /** `"both"` by default. */
  bridge?: Bridge;
  /** How many negative keys a sentence gets; 2 by default. */
  negatives?: number;
  /** The words for a type, where its own name would not be understood: `{ ADR: "side effect" }`. */
  typeNames?: Record<string, string>;
}

const BRIDGES: readonly Bridge[] = ["entity", "label", "both"];

/** What stands in for "another type" when there is none. */
const NO_ENTITY: Filler = { words: ["nothing"], type: "O" };

/** MoCL's keys, drawn from the mentions and types of `sentences`, which should be one domain's training set. */
export function createKeyGenerator(
  sentences: readonly LabelledSentence[],
  options: KeyOptions = {},
): KeyGenerator {
  const { bridge, negatives, typeNames } = resolveOptions(options);
  const dictionary = collectMentions(sentences);
  const names = new Map([...dictionary.keys()].map((type) => [type, spellType(type, typeNames)]));
  let ordinaryWords: MentionSet | undefined;

  const nameOf = (type: string): string => names.get(type) ?? spellType(type, typeNames);
  const label = (type: string): Filler => nameAsFiller(nameOf(type), type);
  const drawsMention = (random: Random): boolean =>
    bridge === "both" ? random.next() < 0.5 : bridge === "entity";

  const positive = (entity: Filler, random: Random): Filler => {
    const { type } = entity;
    if (!drawsMention(random)) return label(type);
    const words = dictionary.get(type)?.drawOther(entity.words, random);
    if (words) return { words, type };
    return bridge === "entity" ? entity : label(type);
  };

  const negative = (entity: Filler, random: Random): Filler => {
    // A type with the same name, or a mention that also has this type, would make a positive in disguise.
    const ownName = nameOf(entity.type);
    const otherTypes = [...names.keys()].filter((type) => names.get(type) !== ownName);
    const isForeign = (words: Words): boolean =>
      words.join(" ") !== entity.words.join(" ") && !dictionary.get(entity.type)?.has(words);

    if (otherTypes.length === 0) {
      ordinaryWords ??= collectOrdinaryWords(sentences);
      const words = drawsMention(random) ? ordinaryWords.drawWhere(isForeign, random) : undefined;
      return words ? { words, type: NO_ENTITY.type } : NO_ENTITY;
    }
    const type = random.pick(otherTypes);
    const words = drawsMention(random) ? dictionary.get(type)!.drawWhere(isForeign, random) : undefined;
    return words ? { words, type } : label(type);
  };

  return {
    generate(sentence, random) {
      if (sentence.entities.length === 0) return undefined;
      return {
        positive: replaceEntities(sentence, (entity) => positive(entity, random)),
        negatives: Array.from({ length: negatives }, () =>
          replaceEntities(sentence, (entity) => negative(entity, random)),
        ),
      };
    },
  };
}

function resolveOptions(options: KeyOptions): Required<KeyOptions> {
  const { bridge = "both", negatives = 2, typeNames = {}, ...others } = options;
  const refuse = (message: string): never => {
    throw new InputError("BAD_SETTING", message);
  };
  const [unknown] = Object.keys(others);
  if (unknown !== undefined)
    refuse(`"${unknown}" is not an option for keys; use bridge, negatives or typeNames`);
  if (!BRIDGES.includes(bridge))
    refuse(`bridge is ${JSON.stringify(bridge)}; use one of ${BRIDGES.join(", ")}`);
  if (!Number.isInteger(negatives) || negatives < 1) {
    refuse(`negatives is ${negatives}; use a whole number, 1 or more`);
  }
  for (const [type, name] of Object.entries(typeNames)) {
    if (typeof name !== "string" || name.trim() === "") {
      refuse(`typeNames has no words for ${JSON.stringify(type)}; give some, or leave the type out`);
    }
  }
  return { bridge, negatives, typeNames };
}
