import { counted, type EvofeatError, show } from "../../data/errors.js";
import { isNewData, type Settings, type Table } from "../read-log.js";
import { badFile, option } from "../refusals.js";
import type { Line, Source } from "../source.js";
import { isMissing, isNumber, isText, parseNumber, tidy } from "../table/cells.js";
import { Collector } from "../table/collector.js";
import { listed } from "../table/names.js";
import { findDecimalMark } from "./decimal-mark.js";
import { findLayout, type Layout } from "./layout.js";
import { planByCell } from "./plan.js";
import { filledWidth, isFilled, isRemark, recordsOf, splitRecord, takeApart } from "./records.js";
import { planByLine } from "./transposed.js";
import type { Variant } from "./variants.js";

/** Reads delimited text as spreadsheets, R, pandas and GEO save it. */
export function readCsv(source: Source, given: Settings, variant: Variant): Table {
  const { transpose, log } = given;
  const layout = findLayout(source, given, variant);
  const { separator, width, header, sample, titles } = layout;
  if (titles > 0) log.note(`Passed over ${counted(titles, "line")} above the table.`);
  if (header === undefined) log.note("There is no header: the first line is data.");
  const passed: PassedLines = { empty: new Set(), commented: new Set() };
  const records = (): Iterable<Line> => dataRecords(source, layout, given, passed);
  const plan = (transpose ? planByLine : planByCell)(layout, records(), given, variant);
  const { places, fields } = plan;

  let [line, cell] = [0, 0];
  const where = (): string => `Line ${line}, column ${cell + 1}${header?.[cell] ? ` (${show(header[cell])})` : ""}`;
  const fieldAt = (index: number, at: number): number => (transpose ? index : places[at]);
  const collector = new Collector({ ...plan, format: variant.format, where }, plan.settings);
  const decimal = findDecimalMark(layout, (index, at) => places[at] >= 0 && collector.needs(fieldAt(index, at)), given);
  const wordedLines = new Set(
    transpose || width < 4
      ? []
      : sample.filter(({ cells }) => cells.slice(1, width).every(isText)).map(({ number }) => number),
  );
  // The sample is let go before the table is filled: the engine lets garbage pile up in proportion to what is kept.
  sample.length = 0;

  const fillCell = (row: number, field: number, text: string): void => {
    const { categories } = fields[field];
    if (collector.keeps(field)) collector.keep(row, field, tidy(text));
    else if (categories !== undefined) {
      for (const [at, category] of categories.entries())
        collector.set(row, field, isMissing(text) ? Number.NaN : Number(category === tidy(text)), at);
    } else if (collector.needs(field)) {
      const value = parseNumber(text, decimal);
      if (value !== undefined && (decimal !== undefined || !text.includes(","))) collector.set(row, field, value);
      else refuseCell(row, text);
    }
  };
  const refuseCell = (row: number, text: string): void => {
    const place = where();
    const isWorded = wordedLines.has(line);
    log.fault(row, () =>
      isWorded ? wordedLine(`${place} has ${show(text)}`) : notANumber(`${place} has ${show(text)}`, text, given),
    );
  };
  const fill = (pieces: readonly string[], index: number): void => {
    cell = -1;
    for (const piece of pieces) {
      for (const text of splitRecord({ number: line, text: piece }, separator)) {
        if (++cell >= width && text.trim() !== "") requireWidth(pieces);
        if (places[cell] >= 0) fillCell(transpose ? places[cell] : index, fieldAt(index, cell), text);
      }
    }
    if (cell + 1 < width) requireWidth(pieces);
  };
  const requireWidth = (pieces: readonly string[]): void =>
    requireCells({ number: line, text: pieces.join(separator) }, layout);
  let index = 0;
  for (const record of records()) {
    line = record.number;
    const pieces = takeApart(record, separator);
    try {
      fill(pieces, index++);
    } catch (error) {
      // A cell too many or too few is the cause of whatever else looks wrong in its line.
      requireWidth(pieces);
      throw error;
    }
  }
  notePassedLines(passed, given);
  const table = collector.finish();
  const aside = [...(plan.reading?.aside ?? []), ...(table.reading?.aside ?? [])];
  return {
    ...table,
    ids: table.ids ?? plan.ids,
    dialect: {
      separator,
      decimal: decimal ?? (table.X.values.every(isWholeOrMissing) ? undefined : "."),
      encoding: given.encoding ?? "utf-8",
    },
    reading: { ...table.reading, ...plan.reading, aside, header: header !== undefined },
  };
}

function isWholeOrMissing(value: number): boolean {
  return Number.isInteger(value) || Number.isNaN(value);
}

function requireCells(record: Line, { separator, width }: Layout): void {
  const cells = splitRecord(record, separator);
  if (cells.length >= width && filledWidth(cells) <= width) return;
  throw badFile(
    `Line ${record.number} has ${counted(cells.length < width ? cells.length : filledWidth(cells), "cell")}, but the table ` +
      `has ${width} columns. Correct or remove the line, and put quotes around cells that hold ${show(separator)}.`,
  );
}

/** The numbers of lines that have the shape of a row, and were not read as one. */
interface PassedLines {
  readonly empty: Set<number>;
  readonly commented: Set<number>;
}

function* dataRecords(source: Source, layout: Layout, settings: Settings, passed: PassedLines): Generator<Line> {
  const { separator, start, width, header, isComment } = layout;
  // Rows to predict that have no ids are matched to their answers by order, so one that is all empty must stay.
  const wanted = new Set(settings.allColumns ?? settings.columns);
  const keepsEmpty =
    isNewData(settings) &&
    settings.allowMissing &&
    !settings.transpose &&
    (header ?? []).every((name) => wanted.has(name));
  let [totals, last] = [0, 0];
  let empties: Line[] = [];
  for (const record of recordsOf(source, separator, settings.encoding, true)) {
    if (record.number < start) continue;
    if (!isFilled(record)) {
      if (separator !== " " && record.text.split(separator).length === width) empties.push(record);
      continue;
    }
    if (isRemark(record)) {
      const cells = splitRecord(record, separator);
      if (isComment(cells)) {
        if (filledWidth(cells) === width && cells.some(isNumber)) passed.commented.add(record.number);
        continue;
      }
    }
    if (keepsEmpty) yield* empties;
    else for (const { number } of empties) passed.empty.add(number);
    if (empties.length > 0) empties = [];
    last = /^[\s",;|]*(grand )?totals?:?["\s,;|]/i.test(record.text) ? record.number : 0;
    if (last > 0) totals++;
    yield record;
  }
  if (last > 0 && totals === 1)
    throw badFile(`Line ${last} looks like a total of the others. Remove it, or rename it.`);
}

function notePassedLines({ empty, commented }: PassedLines, settings: Settings): void {
  const lines = (numbers: Set<number>): string => `${numbers.size > 1 ? "lines" : "line"} ${listed([...numbers], 5)}`;
  if (commented.size > 0) settings.log.note(`Passed over ${lines(commented)}, as commented out.`);
  if (empty.size > 0 && isNewData(settings))
    settings.log.note(`Passed over ${lines(empty)}, where every cell is empty.`);
}

function wordedLine(facts: string): EvofeatError {
  return badFile(
    `${facts}, and the whole line is words. If they are labels, and each column is a sample, set ${option("transpose")}. If they are units or a second header, remove the line.`,
    "transpose",
  );
}

function notANumber(facts: string, cell: string, settings: Settings): EvofeatError {
  if (isNumber(cell) && settings.decimal !== undefined)
    return badFile(
      `${facts}, but the decimal mark was given as ${show(settings.decimal)}. Write all numbers alike.`,
      "decimal",
    );
  if (isNumber(cell)) {
    return badFile(
      `${facts}, and the other numbers do not show whether its mark is for decimals or thousands. ` +
        `Write all numbers alike, or set ${option("decimal")} to "." or ",".`,
      "decimal",
    );
  }
  if (isNewData(settings))
    return badFile(`${facts}, which is not a number. Write the measurements as numbers, and a missing one as NA.`);
  return badFile(
    `${facts}, which is not a number. Correct it, or write NA if it is missing. ` +
      `If these cells are no measurements, add them to ${option("ignore")}.`,
    "ignore",
  );
}
