import { show } from "../../core/errors.js";
import type { ReadOptions } from "../dataset.js";
import { badFile, option } from "../refusals.js";
import type { Source } from "../source.js";
import { type Decimal, isNumber, isText, parseNumber, tidy } from "../table/cells.js";
import { ID_NAME, LABEL_NAME } from "../table/roles.js";
import { findSeparator, isRemark, recordsOf, sampleOf, splitRecord } from "./records.js";

export interface Row {
  readonly number: number;
  readonly cells: readonly string[];
  readonly remark: boolean;
}

/** How a delimited file is laid out, as its first lines show. */
export interface Layout {
  readonly separator: string;
  /** Cells in a row, without empty ones at the end. */
  readonly width: number;
  readonly header: readonly string[] | undefined;
  /** The line on which the data starts. */
  readonly start: number;
  /** The first rows of data. */
  readonly sample: Row[];
  /** How many lines of title were passed over. */
  readonly titles: number;
}

export function findLayout(source: Source, options: ReadOptions): Layout {
  const separator = options.separator ?? findSeparator(source, options.encoding);
  const all = sampleOf(recordsOf(source, separator, options.encoding)).map(
    (record): Row => ({ number: record.number, cells: splitRecord(record, separator), remark: isRemark(record) }),
  );
  if (all.length === 0) throw badFile("The file is empty. Check that it was saved whole.");
  const plain = all.filter((row) => !row.remark);
  const usual = commonest((plain.length > 0 ? plain : all).map((row) => row.cells.length));
  const rows = all.filter((row) => !isComment(row, usual));
  const span = rows.reduce((most, row) => Math.max(most, filledWidth(row.cells)), 0);

  let titles = 0;
  while (titles < rows.length - 1 && isTitle(rows[titles], rows[titles + 1], Math.min(usual, span))) titles++;
  let sample = rows.slice(titles);
  if (sample.length === 0) throw badFile("The file has only comments. Check that it was saved whole.");
  let header: readonly string[] | undefined;
  if (options.header ?? isHeader(sample, usual, options)) {
    header = sample[0].cells;
    sample = sample.slice(1);
  } else {
    // With no header below them, short lines that hold numbers are faulty data and not a title.
    const data = rows.slice(0, titles).findIndex((row) => row.cells.some(isNumber));
    if (data >= 0) [titles, sample] = [data, rows.slice(data)];
    // Several words right above the numbers are a header that does not fit, which is refused below.
    const last = rows[titles - 1]?.cells ?? [];
    if (options.header === undefined && filledWidth(last) > 1) header = last.slice(0, filledWidth(last));
    // numpy.savetxt writes its header as a comment.
    const above = all[all.indexOf(sample[0]) - 1];
    const names = above?.remark ? splitRecord({ ...above, text: uncommented(above, separator) }, separator) : [];
    if (options.header === undefined && names.length === usual && usual > 1) header = names;
  }
  // R's write.table gives the row names no heading.
  if (header?.length === usual - 1 && sample.some((row) => filledWidth(row.cells) === usual)) header = ["", ...header];
  const used = sample.reduce((most, row) => Math.max(most, Math.min(filledWidth(row.cells), usual)), 0);
  const width = Math.max(used, filledWidth(header ?? []));
  if (header !== undefined && header.length < width) {
    throw badFile(
      `The header has ${header.length} cells, but line ${sample[0].number} has ${width}. ` +
        "Give every column a name, and put quotes around cells that hold the separator, such as decimal commas. " +
        `If that line is a title, set ${option("header", "no-header")} to say that there is no header.`,
    );
  }
  const start = sample[0]?.number ?? Infinity;
  return { separator, width, header: header?.slice(0, width).map(tidy), start, sample, titles };
}

/** A line that starts with # or ! is data only where it has the shape of data: a label may start so too. */
export function isComment({ cells, remark }: Row, width: number): boolean {
  return (
    remark && (cells.length < width || filledWidth(cells) > width || /^[#!]\s/.test(cells[0]) || !cells.some(isNumber))
  );
}

export function filledWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== "") + 1;
}

/** For each field, a decimal mark that one of its cells can only be read with. `fieldAt` gives −1 to skip a cell. */
export function decimalMarks(rows: readonly Row[], fieldAt: (row: number, cell: number) => number): Decimal[] {
  const marks: Decimal[] = [];
  for (const [row, { cells }] of rows.entries()) {
    for (const [at, cell] of cells.entries()) {
      const field = fieldAt(row, at);
      if (!(field >= 0) || marks[field] === ".") continue;
      const [point, comma] = [parseNumber(cell, "."), parseNumber(cell, ",")];
      if ((point === undefined) !== (comma === undefined)) marks[field] = comma === undefined ? "." : ",";
    }
  }
  return marks;
}

function uncommented({ cells }: Row, separator: string): string {
  return cells.join(separator).replace(/^[#!]\s*/, "");
}

function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || b - a)[0][0];
}

function isTitle({ cells }: Row, next: Row, width: number): boolean {
  const filled = filledWidth(cells);
  if (filled >= width) return false;
  if (2 * filled <= width && (filled === 1 || cells.length !== width - 1)) return true;
  return !next.cells.some(isNumber) && filledWidth(next.cells) > filled;
}

function isHeader([first, ...rest]: readonly Row[], width: number, options: ReadOptions): boolean {
  const heads = first.cells.map(tidy);
  // In a transposed file, a first line of labels is data.
  if (options.transpose && (heads[0] === options.label || LABEL_NAME.test(heads[0]))) return false;
  if (rest.length === 0) return 2 * heads.filter(isText).length > heads.length;
  if (heads.length === width - 1 && !heads.some(isNumber)) return true;
  const named = new Set([
    options.label,
    options.id,
    options.group,
    ...(options.ignore ?? []),
    ...(options.columns ?? []),
  ]);
  const below = (at: number): string[] => rest.slice(0, 20).map((row) => row.cells[at] ?? "");
  const recurs = (at: number): boolean => rest.some((row) => row.cells[at]?.trim() === heads[at]);
  const isKnown = (head: string, at: number): boolean =>
    isText(head) &&
    (named.has(head) || ID_NAME.test(head) || (LABEL_NAME.test(head) && head.length > 1)) &&
    !recurs(at);
  if (heads.some(isKnown)) return true;

  const numeric = [...heads.keys()].filter((at) => below(at).some(isNumber));
  const worded = numeric.filter((at) => isText(heads[at]));
  if (numeric.length === 0 || 2 * worded.length > numeric.length) return true;
  if (options.transpose && /^$|^(gene|probe|symbol|name|feature)/i.test(heads[0]) && !/\d/.test(heads[0])) return true;
  // pandas numbers its columns from 0, and spectra are headed by their wavelengths.
  const numbers = heads.filter(isNumber).map((head) => parseNumber(head) ?? Number.NaN);
  const counts = numbers.length > 2 && numbers.every((value, at) => value === numbers[0] + at) && numbers[0] <= 1;
  const lone = heads.some((head, at) => isText(head) && !recurs(at) && new Set(below(at)).size < below(at).length);
  if (counts && numbers[0] === 0 && (heads[0] === "" || lone)) return true;
  const steps = numbers.slice(1).map((value, at) => Math.sign(value - numbers[at]));
  const ordered = steps.length > 1 && steps.every((step) => step !== 0 && step === steps[0]);
  const isWhole = (cell: string): boolean => !/[.,]/.test(cell);
  const numbered = new Set(numbers).size > 4 && numeric.every((at) => isWhole(heads[at]) && !below(at).some(isWhole));
  if (worded.length === 0 && !numbered && !(ordered && (lone || (counts && numbers.length > 4)))) return false;
  const reason =
    worded.length > 0
      ? `column ${worded[0] + 1} has ${show(heads[worded[0]])} among numbers`
      : "its numbers look like names";
  throw badFile(
    `Line ${first.number} could be a header or data: ${reason}. Say which with ${option("header", "header or --no-header")}.`,
  );
}
