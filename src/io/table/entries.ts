// A table that its format gives as a list of cells, with the zeros left out.
import type { Dataset } from "../dataset.js";
import type { Settings, Table } from "../read-log.js";
import { checkShape } from "../refusals.js";
import { readsSparse } from "./cell-store.js";
import { Collector } from "./collector.js";
import { PREVIEW_ROWS } from "./role-report.js";
import type { Field } from "./roles.js";

/** A cell, counted from 0 as the file lies, and the line that gave it, if the file has lines. */
export type Entry = readonly [row: number, column: number, value: number, line?: number];

export interface EntryList {
  readonly rows: number;
  readonly columns: number;
  /** Whether it may leave zeros out. */
  readonly isSparse: boolean;
  entries(): Iterable<Entry>;
}

/** Entries for one cell add up, as they do in SciPy and R. `named` has the fields, where they have names. */
export function collectEntries(
  format: Dataset["format"],
  matrix: EntryList,
  settings: Settings,
  named?: readonly Field[],
): Table {
  const { transpose } = settings;
  const [rows, columns] = transpose ? [matrix.columns, matrix.rows] : [matrix.rows, matrix.columns];
  checkShape(rows, columns, readsSparse(settings, rows * columns, matrix.isSparse) ? 0 : undefined);
  const [rowAt, fieldAt] = transpose ? ([1, 0] as const) : ([0, 1] as const);
  // A first pass finds any fault before the table is allocated.
  const top = new Map<number, number>();
  for (const entry of matrix.entries()) {
    const place = entry[rowAt] * columns + entry[fieldAt];
    if (entry[rowAt] < PREVIEW_ROWS) top.set(place, (top.get(place) ?? 0) + entry[2]);
  }
  const firstCells = (field: number): string[] =>
    Array.from({ length: Math.min(rows, PREVIEW_ROWS) }, (_, row) => String(top.get(row * columns + field) ?? 0));
  let line: number | undefined;
  const where = (row: number, field: number): string =>
    line === undefined ? `The cell [${transpose ? [field, row] : [row, field]}]` : `Line ${line}`;
  const fields = named ?? Array.from({ length: columns }, () => ({}));
  const collector = new Collector(
    { format, rows, fields, firstCells, where, listsEntries: matrix.isSparse, hasIds: format === "10x" },
    settings,
  );
  const kept = new Map(
    [...fields.keys()].filter((at) => collector.keeps(at)).map((at) => [at, new Float64Array(rows)]),
  );
  for (const entry of matrix.entries()) {
    line = entry[3];
    const cells = kept.get(entry[fieldAt]);
    if (cells) cells[entry[rowAt]] += entry[2];
    else collector.set(entry[rowAt], entry[fieldAt], entry[2]);
  }
  for (const [field, cells] of kept) for (const [row, value] of cells.entries()) collector.keep(row, field, value);
  return collector.finish();
}
