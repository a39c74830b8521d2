import { isPersonType } from "../candidates/person-names.js";
import type { Memory } from "../memory.js";
import type { Passage } from "../passage.js";
import { softmax } from "../vector-math.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { companyEvidence } from "./company-evidence.js";
import { type Columns, untrainedScores } from "./features.js";
import { nameEvidence } from "./name-evidence.js";
import { priorEvidence } from "./prior-evidence.js";
import type { Site } from "./scene.js";
import { memoryEvidence, textEvidence } from "./text-evidence.js";
import { vectorEvidence } from "./vector-evidence.js";

/** 1 for the same type, as "ORG" and "organisation" are. Other names need not clash, unless one is a person's. */
function typeAgreement(mention: string, entity: string): number {
  if (mention === "" || entity === "") return 0;
  if (isPersonType(entity)) return isPersonType(mention) ? 1 : -1;
  const [first, second] = [mention.toLowerCase(), entity.toLowerCase()];
  return Number(first.startsWith(second) || second.startsWith(first));
}

/** Every feature of every candidate. `readsNames` is false where what was learnt about titles does not hold. */
export function gatherEvidence(
  sites: readonly Site[],
  passage: Passage,
  { memory, vectors, readsNames }: { memory: Memory; vectors?: WordVectors; readsNames: boolean },
): Columns[] {
  const names = new Set(sites.map(({ name }) => name));
  const byVectors = vectors && vectorEvidence(sites, passage, vectors);
  const own = sites.map(
    (site, place): Columns => ({
      ...priorEvidence(site, memory),
      ...(readsNames && nameEvidence(site, names)),
      ...textEvidence(site, memory),
      ...memoryEvidence(site, memory),
      ...byVectors?.[place],
      sameType: site.options.map(({ entry }) => typeAgreement(site.mention.type, entry.type)),
    }),
  );
  const company = companyEvidence(
    sites,
    own.map((columns) => softmax(untrainedScores(columns))),
  );
  return own.map((columns, place) => ({ ...columns, ...company[place] }));
}
