import type { Reading } from "../dataset.js";
import type { Settings } from "../read-log.js";
import { checkShape } from "../refusals.js";
import type { Line } from "../source.js";
import { isMissing, kindOfText, tidy } from "../table/cells.js";
import type { Field, Fields } from "../table/roles.js";
import type { Layout } from "./layout.js";
import { splitRecord } from "./records.js";
import type { Variant } from "./variants.js";

/** How the file's lines and cells map to examples and fields. */
export interface Mapping extends Fields {
  /** For each cell of a line: its field, or in a transposed file its example. −1 where it is neither. */
  readonly places: readonly number[];
  /** What a transposed file's header gives. */
  readonly ids?: string[];
  /** The settings that are left for the fields. */
  readonly settings: Settings;
  /** What a model should remember of a transposed file's columns. */
  readonly reading?: Pick<Reading, "id" | "aside">;
}

const FIRST_CELLS = 20;

/** One line an example. */
export function planByCell(layout: Layout, records: Iterable<Line>, settings: Settings, variant: Variant): Mapping {
  const { width, header, sample, separator } = layout;
  const column = (at: number): string[] => sample.map(({ cells }) => cells[at] ?? "");
  const nominal = new Map<number, Set<string>>();
  for (const [at, { isNominal, declared }] of (variant.columns ?? []).entries()) {
    if (!isNominal || declared || !kindOfText(column(at))) continue;
    // New rows need not have every value that the training rows had.
    const prefix = `${header?.[at]}=`;
    const needed = (settings.allColumns ?? settings.columns ?? []).filter((name) => name.startsWith(prefix));
    nominal.set(at, new Set(needed.map((name) => name.slice(prefix.length))));
  }
  let rows = 0;
  for (const record of records) {
    checkShape(++rows, width - 1);
    const cells = nominal.size > 0 ? splitRecord(record, separator) : [];
    for (const [at, values] of nominal)
      if (!isMissing(cells[at] ?? "")) checkShape(rows, values.add(tidy(cells[at])).size);
  }
  const fields: Field[] = [];
  const cellOf = new Int32Array(width);
  const places = Array.from({ length: width }, (_, at) => {
    // A sheet's margin: no name, and nothing below.
    if (header?.[at] === "" && rows === sample.length && column(at).every((cell) => cell.trim() === "")) return -1;
    const [name, values, declared] = [header?.[at], nominal.get(at), variant.columns?.[at]?.declared];
    const text = values ? undefined : kindOfText(column(at));
    // Nearly all fields of a wide table are plain numbers, and those are kept as small as can be.
    if (values) fields.push({ name, categories: [...values].sort() });
    else fields.push(text === undefined && declared === undefined ? { name } : { name, text, declared });
    cellOf[fields.length - 1] = at;
    return fields.length - 1;
  });
  const firstCells = (field: number): string[] =>
    sample.slice(0, FIRST_CELLS).map(({ cells }) => tidy(cells[cellOf[field]] ?? ""));
  return { rows, fields, places, settings, firstCells };
}
