import { counted, show } from "../../core/errors.js";
import type { Dataset, ReadOptions } from "../dataset.js";
import { badFile, checkShape, option } from "../refusals.js";
import type { Line, Source } from "../source.js";
import { type Decimal, isMissing, isNumber, isText, parseNumber, tidy } from "../table/cells.js";
import { Collector } from "../table/collector.js";
import { type Field, findColumn, ID_NAME, listed } from "../table/roles.js";
import { decimalMarks, filledWidth, findLayout, isComment, type Layout } from "./layout.js";
import { batchesOf, isRemark, recordsOf, splitRecord } from "./records.js";

/** How the file's lines and cells map to examples and fields. */
interface Plan {
  readonly rows: number;
  readonly fields: readonly Field[];
  /** For each cell of a line: its field, or in a transposed file its example. −1 where it is neither. */
  readonly places: readonly number[];
  /** What a transposed file's header gives. */
  readonly ids?: string[];
  readonly options: ReadOptions;
  readonly notes: string[];
}

/** Reads delimited text as spreadsheets, R, pandas and GEO save it. */
export function readCsv(source: Source, given: ReadOptions): Dataset {
  const layout = findLayout(source, given);
  const { separator, width, header, sample, titles } = layout;
  const records = (): Iterable<Line> => dataRecords(source, layout, given);
  const { rows, fields, places, ids, options, notes } = (given.transpose ? planByLine : planByCell)(
    layout,
    records(),
    given,
  );

  let [line, cell] = [0, 0];
  const where = (): string => `Line ${line}, column ${cell + 1}${header?.[cell] ? ` (${show(header[cell])})` : ""}`;
  const fieldAt = (index: number, at: number): number => (given.transpose ? index : places[at]);
  // The sample is let go before the table is allocated: the engine lets garbage pile up in proportion to what is kept.
  const marks = decimalMarks(sample.splice(0), (index, at) => (places[at] < 0 ? -1 : fieldAt(index, at)));
  const collector = new Collector({ format: "csv", rows, fields, where }, options);
  const shown = (mark: Decimal): boolean => marks.some((found, field) => found === mark && collector.needs(field));
  const decimal = given.decimal ?? ([".", ","] as const).find(shown);

  const fill = (record: Line, index: number): void => {
    [line, cell] = [record.number, -1];
    for (const batch of batchesOf(record, separator)) {
      for (const text of batch) {
        if (++cell >= width && text.trim() !== "") requireCells(record, layout);
        if (!(places[cell] >= 0)) continue;
        const row = given.transpose ? places[cell] : index;
        const field = fieldAt(index, cell);
        if (collector.needs(field)) collector.set(row, field, numberIn(text, decimal, where));
        else if (collector.keeps(field)) collector.keep(row, field, tidy(text));
      }
    }
    if (cell + 1 < width) requireCells(record, layout);
  };
  let index = 0;
  for (const record of records()) {
    try {
      fill(record, index++);
    } catch (error) {
      // A cell too many or too few is the cause of whatever else looks wrong in its line.
      requireCells(record, layout);
      throw error;
    }
  }
  if (titles > 0) notes.push(`Passed over ${counted(titles, "line")} above the table.`);
  if (header === undefined) notes.push("There is no header: the first line is data.");
  const dataset = collector.finish();
  return { ...dataset, ids: dataset.ids ?? ids, notes: [...notes, ...dataset.notes] };
}

function requireCells(record: Line, { separator, width }: Layout): void {
  const cells = splitRecord(record, separator);
  if (cells.length >= width && filledWidth(cells) <= width) return;
  throw badFile(
    `Line ${record.number} has ${counted(cells.length < width ? cells.length : filledWidth(cells), "cell")}, but the table ` +
      `has ${width} columns. Correct or remove the line, and put quotes around cells that hold ${show(separator)}.`,
  );
}

function* dataRecords(source: Source, { separator, start, width }: Layout, { encoding }: ReadOptions): Generator<Line> {
  let [totals, last] = [0, 0];
  for (const record of recordsOf(source, separator, encoding)) {
    if (record.number < start) continue;
    if (isRemark(record) && isComment({ ...record, cells: splitRecord(record, separator), remark: true }, width))
      continue;
    last = /^[\s",;|]*(grand )?totals?:?["\s,;|]/i.test(record.text) ? record.number : 0;
    if (last > 0) totals++;
    yield record;
  }
  if (last > 0 && totals === 1)
    throw badFile(`Line ${last} looks like a total of the others. Remove it, or rename it.`);
}

/** One line an example. */
function planByCell(layout: Layout, records: Iterable<Line>, options: ReadOptions): Plan {
  const { width, header, sample } = layout;
  let rows = 0;
  for (const _ of records) checkShape(++rows, width - 1);
  const column = (at: number): string[] => sample.map(({ cells }) => cells[at] ?? "");
  const fields: Field[] = [];
  const places = Array.from({ length: width }, (_, at) => {
    // A sheet's margin: no name, and nothing below.
    const blank = header?.[at] === "" && rows === sample.length && column(at).every((cell) => cell.trim() === "");
    return blank ? -1 : fields.push({ name: header?.[at], text: kindOfText(column(at)) }) - 1;
  });
  return { rows, fields, places, options, notes: [] };
}

/** One line a feature. A column of words names the features, or the one that `id` names, and the header the examples. */
function planByLine(layout: Layout, records: Iterable<Line>, options: ReadOptions): Plan {
  const { separator, width, header, sample } = layout;
  const heads = Array.from({ length: width }, (_, at) => header?.[at]);
  const words = new Set([...heads.keys()].filter((at) => kindOfText(sample.map(({ cells }) => cells[at] ?? ""))));
  const [usual = header ? 0 : -1] = [...words].filter((at) => at === 0 || ID_NAME.test(heads[at] ?? ""));
  const nameAt = options.id === undefined ? usual : findColumn(heads, options.id);
  const ignored = new Set(options.ignore?.filter((column) => heads.includes(String(column))));
  const others = [...heads.keys()].filter((at) => at !== nameAt && !ignored.has(heads[at] as string));
  // Annotations are such as a gene's symbol and description, or the probe numbers where `id` names the symbols.
  const isAnnotation = (at: number): boolean => words.has(at) || at === usual;
  const examples = others.filter((at) => !isAnnotation(at));
  const places = heads.map(() => -1);
  for (const [row, at] of examples.entries()) places[at] = row;

  const fields: Field[] = [];
  for (const record of records) {
    const cells = splitRecord(record, separator);
    const name = nameAt < 0 ? undefined : tidy(cells[nameAt] ?? "") || `line ${record.number}`;
    const text = cells[nameAt]?.trim() === "" ? undefined : kindOfText(examples.map((at) => cells[at] ?? ""));
    checkShape(examples.length, fields.push({ name, text }) - 1);
  }
  const annotations = others.filter(isAnnotation).map((at) => heads[at] || at + 1);
  return {
    rows: examples.length,
    fields,
    places,
    ids: header && examples.map((at) => header[at]),
    options: { ...options, id: undefined, ignore: options.ignore?.filter((column) => !ignored.has(column)) },
    notes: annotations.length > 0 ? [`Passed over the annotations in ${listed(annotations)}.`] : [],
  };
}

function kindOfText(cells: readonly string[]): Field["text"] {
  // An amount with a unit or a sign of currency is a number written wrongly, and no name.
  const isAmount = (cell: string): boolean => !/\p{L}/u.test(cell) && /[%$€£]/.test(cell);
  if (cells.some(isNumber) || !cells.some(isText) || cells.every(isAmount)) return undefined;
  const present = cells.filter((cell) => !isMissing(cell));
  return new Set(present).size === present.length ? "distinct" : "repeated";
}

function numberIn(cell: string, decimal: Decimal | undefined, where: () => string): number {
  const value = parseNumber(cell, decimal);
  if (value !== undefined && (decimal !== undefined || !cell.includes(","))) return value;
  if (isNumber(cell)) {
    throw badFile(
      `${where()} has ${show(cell)}, and the other numbers do not show whether its mark is for decimals or thousands. ` +
        `Write all numbers alike, or set ${option("decimal")} to "." or ",".`,
    );
  }
  throw badFile(
    `${where()} has ${show(cell)}, which is not a number. Correct it, or if these cells are no measurements, ` +
      `name them with ${option("label")} or ${option("ignore")}.`,
  );
}
