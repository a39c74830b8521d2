import { InputError } from "@nomen/core";
import { quote } from "@nomen/datasets/internal";
import type { Entity } from "../knowledge-base.js";
import { describeNoNames, FIELDS, foldHeading, hasNames, keptName } from "./columns.js";
import { findHeader, type Header } from "./find-header.js";
import { parseNumber } from "./parse-number.js";
import { readRows } from "./read-rows.js";
import type { Source } from "./source.js";
import { toEntity } from "./to-entity.js";
import { watchCommas } from "./watch-commas.js";

export async function* readTable(source: Source): AsyncGenerator<Entity, void> {
  const { file } = source;
  const header = await findHeader(source.head, source.columns);
  checkHeader(header, source);
  const { headings, fields, delimiter } = header;
  warnOfHeader(header, source);
  if (!fields.has("id")) fields.set("id", fields.get("title")!);
  const commas = watchCommas(header, source);
  const used = new Set(fields.values());
  const further = [...headings.entries()].filter(([index]) => !used.has(index));

  for await (const { cells, line } of readRows(source, header)) {
    // Files that were joined repeat their header.
    if (cells.every((cell) => cell === "") || headings.every((name, index) => name === cells[index]))
      continue;
    if (cells.slice(headings.length).some(Boolean)) {
      const message =
        `has ${cells.length} cells, but the header has ${headings.length}; ` +
        `put quotes around a cell that holds ${quote(delimiter)}`;
      throw new InputError("BAD_CSV", message, { file, line });
    }
    const kept = further
      .filter(([index]) => cells[index])
      .map(([index, heading]) => [keptName(heading || `column_${index + 1}`), cells[index]] as const);
    const values = cells.map((cell, index) =>
      cell && index === fields.get("popularity")
        ? parseNumber(cell, "popularity", { file, line }, delimiter !== ";")
        : cell,
    );
    const entity = toEntity(values, fields, kept, { file, line });
    // Such a row is often a total or a footnote.
    if (fields.has("title") && !entity.title)
      source.warn(line, `${quote(entity.id)} has no title, so its id is its name`);
    commas.see({ cells, line });
    yield entity;
  }
  commas.report();
}

function warnOfHeader({ line, delimiter, headings, fields }: Header, { head, warn }: Source): void {
  const { length } = head.filter(
    ({ text, number }) => number < line && text.replaceAll(delimiter, "").trim(),
  );
  if (length > 0) {
    warn(
      line,
      `is taken for the header, so ${length} ${length === 1 ? "line above it is" : "lines above it are"} skipped`,
    );
  }
  const named = headings.filter(Boolean);
  if (named.length === 1) return;
  if (!fields.has("id"))
    warn(line, "no column is called id, so titles serve as ids; --columns id=NAME names one");
  if (!hasNames(fields)) warn(line, describeNoNames("column", named));
}

function checkHeader({ line, headings, fields }: Header, { file, columns }: Source): void {
  const refuse = (fault: string): InputError => new InputError("BAD_HEADER", fault, { file, line });
  const found = `its columns are ${headings.filter(Boolean).map(quote).join(", ")}`;
  const absent = FIELDS.find((field) => columns[field] !== undefined && !fields.has(field));
  if (absent) throw refuse(`has no column ${quote(columns[absent]!)} to give the ${absent}; ${found}`);
  if (!fields.has("id") && !fields.has("title")) {
    throw refuse(
      `has no column called id, title or name; ${found}. Say which is which with --columns id=NAME,title=NAME, ` +
        "or --format names if each line is one name",
    );
  }
  const folded = headings.map(foldHeading);
  const repeated = headings.find((_, index) => folded[index] && folded.indexOf(folded[index]) < index);
  if (repeated) throw refuse(`has two columns called ${quote(repeated)}; rename one`);
}
