import { show } from "../../data/errors.js";
import type { Settings } from "../read-log.js";
import { hasFraction, isMissing, isNumber, isText, parseNumber, tidy } from "../table/cells.js";
import { CORNER_WORD, ID_NAME, LABEL_NAME } from "../table/headings.js";
import { numberKey, patternOf } from "../table/names.js";

type Cells = readonly string[];

/** Whether the first line holds names or, where it could be read both ways, the reason as a clause. */
export type Judgement = boolean | string;

const ROWS_COMPARED = 20;

/** Judges a table's first line against the lines below it. */
export function judgeFirstLine([first, ...rest]: readonly Cells[], width: number, settings: Settings): Judgement {
  const heads = first.map(tidy);
  const { transpose, like } = settings;
  // In a transposed file, a first line of labels is data.
  if (transpose && (heads[0] === (settings.label ?? like?.label) || LABEL_NAME.test(heads[0]))) return false;
  if (holdsKnownNames(heads, settings)) return true;
  if (rest.length === 0) return 2 * heads.filter(isText).length > heads.length;
  // R's write.table gives the row names no heading.
  const hasRowNames = rest.every(([cell]) => isText(cell));
  if (heads.length === width - 1 && (!heads.some(isNumber) || (hasRowNames && heads.every(isNumber)))) return true;

  const column = (at: number, rows: number = rest.length): string[] =>
    rest.slice(0, rows).map((cells) => cells[at]?.trim() ?? "");
  const named = new Set([settings.label, settings.id, settings.group, like?.label, like?.id]);
  for (const name of [...(settings.ignore ?? []), ...(settings.columns ?? [])]) named.add(name);
  const isKnown = (head: string, at: number): boolean =>
    ((named.has(head) && !transpose) ||
      head === settings.id ||
      ID_NAME.test(head) ||
      (LABEL_NAME.test(head) && head.length > 1)) &&
    isText(head) &&
    !column(at).includes(head);
  if (heads.some(isKnown)) return true;

  const isNumeric = heads.map((_, at) => rest.slice(0, ROWS_COMPARED).some((cells) => isNumber(cells[at] ?? "")));
  const numeric = [...heads.keys()].filter((at) => isNumeric[at]);
  const worded = numeric.filter((at) => isText(heads[at]));
  if (numeric.length === 0 || 2 * worded.length > numeric.length) return true;

  const numbered = numeric.filter((at) => isNumber(heads[at]));
  const numbers = numbersAsNames(
    numbered.map((at) => heads[at]),
    rest.slice(0, ROWS_COMPARED).map((cells) => numbered.map((at) => cells[at] ?? "")),
  );
  const corners = [...heads.keys()].filter((at) => !isNumeric[at] || (at === 0 && !isNumber(heads[0])));
  const corner = corners.reduce((most, at) => Math.max(most, cornerAsHeading(heads[at], column(at), at, transpose)), 0);
  if (corner === SURE && numbers > NONE) return true;
  if ((numbers >= LIKELY && corner > NONE) || (numbers === SURE && numbered.length > 5)) return true;
  if (heads[0] === "" && (transpose || (numbers > NONE && hasRowNames))) return true;
  // pandas numbers its columns from 0.
  const isPandas = numbered.length > 2 && numbered.every((at, index) => heads[at] === String(index));
  if (isPandas && (heads[0] === "" || corner > NONE)) return true;

  if (like?.header === false && settings.columns === undefined) return false;
  if (worded.length > 0) return `column ${worded[0] + 1} has ${show(heads[worded[0]])} among numbers`;
  const expectsNumbers = !transpose && settings.columns?.every(isNumber) === true && like?.header === true;
  const isOdd = numbers === SURE || numbers === LIKELY || (numbers === SOME && (corner > NONE || expectsNumbers));
  return isOdd ? "its numbers look like names" : false;
}

/** How strongly something says that the first line is a header. */
const [NONE, POSSIBLE, SOME, LIKELY, SURE] = [0, 1, 2, 3, 4];

/** Whether the line holds the names that a model needs or, in a transposed file, that the file of labels lists. */
function holdsKnownNames(
  heads: Cells,
  { transpose, columns, allColumns = columns, labelCells, like }: Settings,
): boolean {
  const features = new Set(allColumns?.map(numberKey));
  if (transpose && like?.header && features.size > 0 && !heads.some((head) => features.has(numberKey(head))))
    return true;
  const known = transpose ? (labelCells ?? new Set()) : features;
  const numbers = heads.filter(isNumber).map(numberKey);
  const distinct = [...new Set(numbers)];
  const shared = distinct.filter((name) => known.has(name)).length;
  if (shared === 0 || distinct.length < 0.9 * numbers.length) return false;
  const present = new Set(distinct);
  const hasAllNeeded = !transpose && columns?.every((name) => present.has(numberKey(name))) === true;
  return hasAllNeeded || (shared > 1 && shared > numbers.length / 2);
}

/** Wavelengths run in order, gene numbers are whole, and neither lies among the measurements below. */
function numbersAsNames(heads: Cells, below: readonly Cells[]): number {
  const count = heads.length;
  const numberIn = (cell: string): number => parseNumber(cell) ?? parseNumber(cell, ",") ?? Number.NaN;
  const values = heads.map(numberIn);
  if (count === 0 || new Set(values).size < 0.9 * count) return NONE;
  const rows = below.map((cells) => cells.map(numberIn));
  const isOrdered = (row: readonly number[]): boolean =>
    row.every((value, at) => at === 0 || (value - row[at - 1]) * (row[1] - row[0]) > 0);
  const ordered = count > 2 && isOrdered(values) && 2 * rows.filter(isOrdered).length <= rows.length;
  const cells = below.flat().filter((cell) => !isMissing(cell) && numberIn(cell) !== 0);
  const whole = !heads.some((head) => /[.,]/.test(head)) && cells.filter(hasFraction).length > 0.7 * cells.length;
  const isApart = (value: number, at: number): boolean => {
    const others = rows.map((row) => row[at]).filter(Number.isFinite);
    const [least, most] = [Math.min(...others), Math.max(...others)];
    return Math.max(least - value, value - most) > 2 * (most - least);
  };
  const apart = rows.length > 2 && values.filter(isApart).length >= 0.8 * count;
  const step = values[1] - values[0];
  const even = ordered && values.every((value, at) => Math.abs(value - values[0] - at * step) <= Math.abs(step) / 20);
  const signs = [ordered, whole, apart].filter(Boolean).length;
  if (count > 4 && ((signs > 1 && (ordered || count > 7 || rows.length > 4)) || (ordered && count > 11))) return SURE;
  if ((count > 4 && (whole || even)) || (ordered && count > 7) || (count > 1 && signs > 1)) return LIKELY;
  return signs > 0 || (count > 1 && !heads.some(hasFraction)) ? SOME : POSSIBLE;
}

/** A heading over a column of names or labels is unlike them. */
function cornerAsHeading(head: string, below: Cells, at: number, transpose: boolean | undefined): number {
  if (!isText(head) || below.includes(head)) return NONE;
  const isHeading = (cell: string): boolean =>
    CORNER_WORD.test(cell) || (at === 0 && cell.startsWith("#") && !/\d/.test(cell));
  const opening = (cell: string): string => cell.slice(0, 3).toLowerCase();
  const shape = patternOf(head);
  const isNumbered = below.every((cell) => /\d/.test(cell));
  const isUnlike =
    (isNumbered && !/\d/.test(head)) ||
    below.every((cell) => cell.startsWith(head)) ||
    !below.some((cell) => isHeading(cell) || opening(cell) === opening(head));
  // "gene" heads gene1 and gene2, but "gene A" does not head "gene B".
  if (isHeading(head) && isUnlike && (!/\d/.test(head) || /cm|nm/i.test(head))) return SURE;
  if (transpose && at === 0 && /^(gene|probe|symbol|name|feature)\D*$/i.test(head) && isUnlike) return SURE;
  const distinct = new Set(below);
  const isLoneLabel = distinct.size < below.length && distinct.size <= Math.max(2, below.length / 3);
  const isOddName = isNumbered && below.length > 1 && !below.some((cell) => patternOf(cell) === shape);
  return isLoneLabel || isOddName ? SOME : NONE;
}
