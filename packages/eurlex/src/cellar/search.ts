import { InputError, NomenError } from "@nomen/core";
import { PassingFailure, quote } from "@nomen/io";
import { z } from "zod";
import { isCelex } from "../celex.js";
import type { Language } from "../services/languages.js";
import { parseReply, type Reply, type Service } from "../services/service.js";

export interface CellarSearch {
  types: readonly ("regulation" | "directive" | "decision" | "judgment" | "agreement" | "proposal")[];
  /** The first year, as in the CELEX id: for a judgment, that of filing. Default 1952. */
  from?: number;
  /** The last year. Default this one. */
  to?: number;
}

interface SearchOptions {
  language: Language;
  onWarning?(message: string): void;
  signal?: AbortSignal;
}

/** How the CELEX ids of each type start, with `*` for the year. */
const PREFIXES = new Map<string, string[]>([
  ["regulation", ["3*R"]],
  ["directive", ["3*L"]],
  ["decision", ["3*D"]],
  ["judgment", ["6*CJ", "6*TJ"]],
  ["agreement", ["2*A"]],
  ["proposal", ["5*PC"]],
]);
const FIRST_YEAR = 1952;
const PAGE = 1000;
const ROWS = z.object({
  results: z.object({ bindings: z.array(z.object({ celex: z.object({ value: z.string() }) })) }),
});

/**
 * A search as the starts of CELEX ids, so that no text of the user's enters a query. A query for each also
 * stays under the 10,000 rows that Cellar's database will sort.
 */
export function toPrefixes(search: CellarSearch): string[] {
  const thisYear = new Date().getFullYear();
  const { types, from = FIRST_YEAR, to = thisYear } = search;
  if (
    !(Number.isInteger(from) && Number.isInteger(to) && FIRST_YEAR <= from && from <= to && to <= thisYear)
  ) {
    throw new InputError("BAD_SETTING", `the years must run upwards, within ${FIRST_YEAR} to ${thisYear}`);
  }
  const patterns = [...new Set(types)].flatMap((type) => {
    const message = `there is no type ${quote(type)}; choose from ${[...PREFIXES.keys()].join(", ")}`;
    if (!PREFIXES.has(type)) throw new InputError("BAD_SETTING", message);
    return PREFIXES.get(type)!;
  });
  const years = Array.from({ length: to - from + 1 }, (_, index) => String(from + index));
  return years.flatMap((year) => patterns.map((pattern) => pattern.replace("*", year)));
}

/** The ids that start so and have a text in the language, less corrigenda, a page at a time. */
export async function* searchCellar(
  cellar: Service,
  prefixes: readonly string[],
  { language, onWarning, signal }: SearchOptions,
): AsyncGenerator<string[]> {
  for (const prefix of prefixes) {
    let previous: string[] = [];
    for (let offset = 0; offset === 0 || previous.length >= PAGE; offset += PAGE) {
      const query = new URLSearchParams({ query: formatQuery(prefix, language, offset) });
      const url = `${cellar.endpoint}/webapi/rdf/sparql?${query}`;
      const headers = { accept: "application/sparql-results+json" };
      const ids = await cellar.ask({ url, headers, read, onWarning, signal });
      if (offset > 0 && ids[0] === previous[0]) {
        throw new NomenError("SERVICE_FAILED", "Cellar's search gave the same page twice");
      }
      for (const id of ids)
        if (!isCelex(id)) onWarning?.(`${quote(id)} is not a CELEX id, so it was left out`);
      yield ids.filter(isCelex);
      previous = ids;
    }
  }
}

function formatQuery(prefix: string, { threeLetters }: Language, offset: number): string {
  return `PREFIX cdm: <http://publications.europa.eu/ontology/cdm#>
SELECT DISTINCT ?celex WHERE {
  ?work cdm:resource_legal_id_celex ?celex .
  FILTER(STRSTARTS(STR(?celex), "${prefix}") && !CONTAINS(STR(?celex), "R(") && !CONTAINS(STR(?celex), "_"))
  ?expression cdm:expression_belongs_to_work ?work ;
    cdm:expression_uses_language <http://publications.europa.eu/resource/authority/language/${threeLetters.toUpperCase()}> .
  ?manifestation cdm:manifestation_manifests_expression ?expression ; cdm:manifestation_type ?format .
  FILTER(STR(?format) IN ("xhtml", "html", "fmx4"))
}
ORDER BY ?celex LIMIT ${PAGE} OFFSET ${offset}`;
}

function read(reply: Reply): string[] {
  if (reply.status !== 200)
    throw new NomenError("SERVICE_REFUSED", `Cellar's search answered ${reply.status}`);
  // Virtuoso reports an error, or a query that ran out of time, with status 200.
  if (reply.headers.get("x-sql-state") === "S1TAT") throw new PassingFailure("its search ran out of time");
  const rows = parseReply(reply, ROWS)?.results.bindings;
  if (rows) return rows.map(({ celex }) => celex.value);
  const error = /Virtuoso \w+ Error.{0,200}/.exec(reply.body.toString())?.[0];
  throw new PassingFailure(error ?? "its reply to a search is not a list of results");
}
