import { counted, show } from "../data/errors.js";
import type { Settings, Table } from "./read-log.js";
import { badFile, unsupported } from "./refusals.js";
import { linesOf, type Source } from "./source.js";
import { parseNumber } from "./table/cells.js";
import { collectEntries, type Entry, type EntryList } from "./table/entries.js";

const BANNER =
  /^%%MatrixMarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|unsigned-integer|pattern)\s+(general|symmetric|skew-symmetric)\s*$/i;

/** Reads the Matrix Market exchange format, sparse or dense. */
export function readMatrixMarket(source: Source, settings: Settings): Table {
  return collectEntries("matrix-market", openMatrix(source, settings), settings);
}

export function openMatrix(source: Source, { encoding }: Settings): EntryList {
  const [banner] = linesOf(source, encoding);
  const [, storage, type, symmetry] = BANNER.exec(banner?.text.trim().toLowerCase() ?? "") ?? [];
  if (storage === undefined)
    throw unsupported(
      `Line 1 is ${show(banner?.text ?? "")}. Save a matrix of real numbers, with scipy.io.mmwrite or R's writeMM.`,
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
  return { rows, columns, isSparse, entries };
}
