import type { Line } from "@nomen/datasets/internal";
import { parseString } from "fast-csv";
import { type Columns, type Field, matchColumns } from "./columns.js";

export interface Header {
  line: number;
  delimiter: string;
  headings: string[];
  fields: Map<Field, number>;
}

const DELIMITERS = [",", "\t", ";", "|"];

/**
 * The line that names the most fields, since a title or notes with fewer cells may stand above it. If none
 * names any, it is the first with the most cells, which an error can then show.
 */
export async function findHeader(head: readonly Line[], columns: Columns): Promise<Header> {
  let best: Header = { line: head[0]!.number, delimiter: ",", headings: [], fields: new Map() };
  const filled = ({ headings }: Header): number => headings.filter(Boolean).length;
  const widest = new Map<string, number>();
  for (const { text, number } of head) {
    for (const delimiter of DELIMITERS) {
      const headings = await splitLine(text, delimiter);
      const header = { line: number, delimiter, headings, fields: matchColumns(headings, columns) };
      // Below a line as full as itself it is data, even if a product is called "Label".
      if (filled(header) <= (widest.get(delimiter) ?? 0)) continue;
      widest.set(delimiter, filled(header));
      const mayTie = best.fields.size === 0 || best.line === number;
      const gain = header.fields.size - best.fields.size;
      if (gain > 0 || (gain === 0 && mayTie && filled(header) > filled(best))) best = header;
    }
  }
  return best;
}

function splitLine(text: string, delimiter: string): Promise<string[]> {
  return new Promise((resolve) => {
    parseString(text, { delimiter, trim: true })
      .on("data", resolve)
      // The line has another delimiter, or is part of a quoted cell.
      .on("error", () => resolve([]))
      .on("end", () => resolve([]));
  });
}
