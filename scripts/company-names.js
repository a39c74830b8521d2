// Links mentions to a bare list of generated company names, half of them absent from it, with no training.
// Usage, after a build: node scripts/company-names.js [seed]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRandom } from "../packages/core/dist/index.js";
import { buildKnowledgeBase, openKnowledgeBase } from "../packages/knowledge/dist/index.js";
import { loadLinker } from "../packages/linking/dist/index.js";

const [LISTED, MENTIONS_OF_EACH] = [40_000, 2000];
const random = createRandom(process.argv[2] ?? 1);
const words = (text) => text.trim().split(/\s+/);

const STARTS =
  words(`Al Am Ar Bel Bio Bra Cal Cor Del Dyn El En Fer Gen Gra Hal In Kel Lum Mar Med Nor Nov Om Or Pal
  Pro Quan Ren Sol Syn Tec Ter Tri Uni Val Ver Vi Wes Zen`);
const MIDDLES = ["", "", ...words("a e i o an en er ol ti ra vi")];
const ENDS = words("co dex gen ia is ix lia na nova on ra ris sys ta tec tis tron us va x");
const SURNAMES =
  words(`Adler Andersen Baker Becker Berg Bianchi Brown Clark Costa Dubois Evans Fischer García Hansen
  Hoffmann Jansen Jensen Keller Kowalski Larsen Lefèvre Martin Mayer Meyer Miller Moreau Müller Nielsen Novak Olsen
  Petersen Rossi Santos Schmidt Schmitt Silva Smith Taylor Wagner Walker Weber Wilson Wright Young`);
const PLAIN =
  words(`Alpine Apex Atlantic Baltic Beacon Blue Bright Capital Central Crown Delta Eastern First Global
  Golden Green Harbour Highland Metro National Nordic Northern Pacific Pioneer Prime Royal Silver Southern Summit United
  Western`);
const TRADES =
  words(`Aviation Bank Brewing Chemicals Construction Consulting Electric Electronics Energy Engineering
  Foods Freight Health Holdings Insurance Logistics Marine Media Metals Mining Motors Optics Packaging Partners Pharma
  Plastics Retail Robotics Shipping Software Steel Systems Telecom Textiles Trading Travel`);
const FORMS = [
  ["Ltd", "Ltd.", "Limited"],
  ["Inc.", "Inc", "Incorporated"],
  ["Corp.", "Corporation"],
  ["GmbH", "G.m.b.H."],
  ["S.A.", "SA"],
  ["B.V.", "BV"],
  ["LLC", "L.L.C."],
  ["PLC", "plc"],
  ["AG"],
];

const { pick } = random;
const coined = () => pick(STARTS) + pick(MIDDLES) + pick(ENDS);
const initials = () => Array.from({ length: 3 }, () => pick([..."ABCDEFGHKLMNPRSTVW"])).join("");
// The parts are few, so an absent name often lies a letter or a word from a listed one.
const PATTERNS = [
  () => coined(),
  () => `${coined()} ${pick(TRADES)}`,
  () => `${coined()} ${pick(TRADES)}`,
  () => `${pick(SURNAMES)} ${pick(TRADES)}`,
  () => `${pick(SURNAMES)} & ${pick(SURNAMES)} ${pick(TRADES)}`,
  () => `${pick(PLAIN)} ${pick(TRADES)} ${pick(TRADES)}`,
  () => `${initials()} ${pick(TRADES)}`,
];

function mistype(name) {
  const at = pick([...name.matchAll(/\p{L}(?=\p{L})/gu)]).index;
  const [before, letter, next, after] = [name.slice(0, at), name[at], name[at + 1], name.slice(at + 2)];
  const other = pick([..."abcdefghijklmnopqrstuvwxyz"]);
  return before + pick([next, next + letter, letter + letter + next, other + next]) + after;
}

/** Present and absent names are varied alike, so the variation itself gives nothing away. */
function mention({ stem, forms }) {
  const hasTypo = random.next() < 0.3;
  const form = pick([forms[0], pick(forms), "", "", pick(pick(FORMS))]);
  const name = `${hasTypo ? mistype(stem) : stem} ${form}`.trim();
  return { name: pick([name, name, name.toUpperCase(), name.toLowerCase()]), hasTypo };
}

const stems = new Set();
while (stems.size < LISTED + MENTIONS_OF_EACH) stems.add(pick(PATTERNS)());
const companies = random
  .shuffled([...stems])
  .map((stem, index) => ({ id: `c${index}`, stem, forms: pick(FORMS) }));

const folder = mkdtempSync(join(tmpdir(), "nomen-companies-"));
try {
  const file = join(folder, "companies.kb");
  const listed = companies.slice(0, LISTED);
  await buildKnowledgeBase(
    file,
    listed.map(({ id, stem, forms }) => ({ id, title: `${stem} ${forms[0]}` })),
  );
  const knowledgeBase = openKnowledgeBase(file);
  const linker = await loadLinker({ knowledgeBase });

  const groups = { present: listed.slice(0, MENTIONS_OF_EACH), absent: companies.slice(LISTED) };
  for (const [group, members] of Object.entries(groups)) {
    const results = [];
    for (const company of members) {
      const { name, hasTypo } = mention(company);
      const entities = [{ start: 0, end: name.length, text: name, type: "ORG" }];
      const { link } = (await linker.link({ text: `${name} signed the contract.`, entities })).entities[0];
      results.push({ hasTypo, isLinked: link.id !== null, isRight: link.id === company.id });
    }
    const share = (some, key) =>
      `${((100 * some.filter((result) => result[key]).length) / some.length).toFixed(1)}%`;
    const typos = results.filter(({ hasTypo }) => hasTypo);
    console.log(
      `${group}: ${share(results, "isLinked")} linked, ${share(results, "isRight")} right ` +
        `(with a typo: ${share(typos, "isLinked")}, ${share(typos, "isRight")})`,
    );
  }
  knowledgeBase.close();
} finally {
  rmSync(folder, { recursive: true });
}
