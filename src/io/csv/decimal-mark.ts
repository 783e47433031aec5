import { show } from "../../data/errors.js";
import type { Settings } from "../read-log.js";
import { type Decimal, parseNumber } from "../table/cells.js";
import type { Layout } from "./layout.js";

/** Among so many counts, some would be under a thousand, and have no mark. */
const MANY_NUMBERS = 100;

/** The decimal mark that the option gives, or that the first rows show. `isMeasured` says which of their cells count. */
export function findDecimalMark(
  { sample, separator }: Layout,
  isMeasured: (row: number, cell: number) => boolean,
  { decimal: given, log }: Settings,
): Decimal | undefined {
  const holding = { ".": 0, ",": 0 };
  let [numbers, needsComma] = [0, false];
  for (const [row, { cells }] of sample.entries()) {
    for (const [at, cell] of cells.entries()) {
      if (!isMeasured(row, at)) continue;
      const [point, comma] = [parseNumber(cell, "."), parseNumber(cell, ",")];
      if (point !== undefined && comma === undefined) return given ?? ".";
      needsComma ||= point === undefined && comma !== undefined;
      if (Number.isNaN(comma ?? Number.NaN)) continue;
      numbers++;
      for (const mark of [".", ","] as const) if (cell.includes(mark)) holding[mark]++;
    }
  }
  if (given !== undefined) {
    const other = given === "." ? "," : ".";
    if (holding[given] === 0 && holding[other] > numbers / 2)
      log.note(
        `No number has the decimal mark ${show(given)}, so each ${show(other)} is read as a mark of thousands.`,
        "decimal",
      );
    return given;
  }
  if (needsComma) return ",";
  if (separator !== ";" || numbers < MANY_NUMBERS || holding[","] < numbers) return undefined;
  log.note(
    "Every number has a comma, and semicolons part the cells, so the comma is read as the decimal mark.",
    "decimal",
  );
  return ",";
}
