import { counted, show } from "../data/errors.js";
import type { Settings, Table } from "./read-log.js";
import { badFile, checkShape, unsupported } from "./refusals.js";
import { linesOf, type Source } from "./source.js";
import { parseNumber } from "./table/cells.js";
import { Collector } from "./table/collector.js";
import { PREVIEW_ROWS } from "./table/role-report.js";

/** A cell, counted from 0 as the file lies, and the line that gave it. */
type Entry = readonly [row: number, column: number, value: number, line: number];

interface Matrix {
  readonly rows: number;
  readonly columns: number;
  entries(): Generator<Entry>;
}

const BANNER =
  /^%%MatrixMarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|pattern)\s+(general|symmetric|skew-symmetric)\s*$/i;

/** Reads the Matrix Market exchange format, sparse or dense. Entries for one cell add up, as they do in SciPy and R. */
export function readMatrixMarket(source: Source, settings: Settings): Table {
  const matrix = openMatrix(source, settings);
  const { transpose } = settings;
  const [rows, columns] = transpose ? [matrix.columns, matrix.rows] : [matrix.rows, matrix.columns];
  checkShape(rows, columns);
  // A first pass finds any fault before the table is allocated.
  const top = new Map<number, number>();
  for (const entry of matrix.entries()) {
    const [row, field] = transpose ? [entry[1], entry[0]] : entry;
    if (row < PREVIEW_ROWS) top.set(row * columns + field, (top.get(row * columns + field) ?? 0) + entry[2]);
  }
  const firstCells = (field: number): string[] =>
    Array.from({ length: Math.min(rows, PREVIEW_ROWS) }, (_, row) => String(top.get(row * columns + field) ?? 0));

  let line = 0;
  const fields = Array.from({ length: columns }, () => ({}));
  const collector = new Collector(
    { format: "matrix-market", rows, fields, firstCells, where: () => `Line ${line}` },
    settings,
  );
  const kept = new Map(
    [...fields.keys()].filter((at) => collector.keeps(at)).map((at) => [at, new Float64Array(rows)]),
  );
  for (const entry of matrix.entries()) {
    const [row, field] = transpose ? [entry[1], entry[0]] : entry;
    line = entry[3];
    const cells = kept.get(field);
    if (cells) cells[row] += entry[2];
    else collector.add(row, field, entry[2]);
  }
  for (const [field, cells] of kept) for (const [row, value] of cells.entries()) collector.keep(row, field, value);
  return collector.finish();
}

function openMatrix(source: Source, { encoding }: Settings): Matrix {
  const [banner] = linesOf(source, encoding);
  const [, storage, type, symmetry] = BANNER.exec(banner.text.trim().toLowerCase()) ?? [];
  if (storage === undefined)
    throw unsupported(
      `Line 1 is ${show(banner.text)}. Save a matrix of real numbers, with scipy.io.mmwrite or R's writeMM.`,
    );
  const isSparse = storage === "coordinate";
  function* statements(): Generator<{ number: number; words: string[] }> {
    for (const { number, text } of linesOf(source, encoding))
      if (!/^\s*(%|$)/.test(text)) yield { number, words: text.trim().split(/\s+/) };
  }
  const [sizes] = statements();
  if (sizes?.words.length !== (isSparse ? 3 : 2) || !sizes.words.every((word) => /^\d+$/.test(word)))
    throw badFile(`The Matrix Market file does not give its size below its comments. Check that it was saved whole.`);
  const [rows, columns, listed] = sizes.words.map(Number);
  const mirror = symmetry === "general" ? 0 : symmetry === "symmetric" ? 1 : -1;
  if (mirror !== 0 && rows !== columns)
    throw badFile(`Line ${sizes.number} gives a symmetric matrix unequal sides. Correct it.`);
  // A dense matrix runs down its columns, and a symmetric one only from the diagonal on.
  const topOf = (column: number): number => (mirror === 0 ? 0 : mirror > 0 ? column : column + 1);
  const count = listed ?? (mirror === 0 ? rows * columns : (rows * (rows + mirror)) / 2);

  function* entries(): Generator<Entry> {
    let [seen, row, column] = [0, topOf(0) - 1, 0];
    for (const { number, words } of statements()) {
      if (number === sizes.number) continue;
      if (++seen > count) break;
      if (isSparse) [row, column] = [Number(words[0]) - 1, Number(words[1]) - 1];
      else if (++row === rows) row = topOf(++column);
      const value =
        type === "pattern" ? 1 : parseNumber(words[words.length - 1].replace(/(?<=\d)d/i, "e").replace(",", "?"));
      const isInside =
        Number.isInteger(row) && Number.isInteger(column) && row >= 0 && column >= 0 && row < rows && column < columns;
      if (value === undefined || !isInside || words.length !== (isSparse ? (type === "pattern" ? 2 : 3) : 1)) {
        const form = isSparse ? `a row from 1 to ${rows}, a column from 1 to ${columns} and a number` : "one number";
        throw badFile(`Line ${number} is ${show(words.join(" "))}. Write ${form}.`);
      }
      yield [row, column, value, number];
      if (mirror !== 0 && row !== column) yield [column, row, mirror * value, number];
    }
    if (seen !== count) {
      throw badFile(
        `Line ${sizes.number} says ${counted(count, "entry", "entries")}, but the file has ${seen > count ? "more" : seen}. Check that it was saved whole.`,
      );
    }
  }
  return { rows, columns, entries };
}
