import { show } from "../data/errors.js";
import type { ReadOptions } from "./dataset.js";
import type { Settings, Table } from "./read-log.js";
import { badFile, checkShape } from "./refusals.js";
import { linesOf, type Source } from "./source.js";
import { parseNumber, tidy } from "./table/cells.js";
import { Collector } from "./table/collector.js";
import { PREVIEW_ROWS } from "./table/role-report.js";

interface Example {
  readonly line: number;
  readonly label: string;
  readonly query: string | undefined;
  readonly cells: ReadonlyMap<number, number>;
}

/** Reads lines of `label index:value …`. A column's name is its index, so files that count from 0 and 1 both work. */
export function readLibsvm(source: Source, options: Settings): Table {
  let [rows, first, last, queries] = [0, 1, 0, 0];
  const cover = (index: number): void => {
    first = Math.min(first, index);
    last = Math.max(last, index);
  };
  // A column of zeros is not written, so one that a model needs may lie past the file's last.
  for (const name of options.columns ?? []) if (/^\d+$/.test(name)) cover(Number(name));
  const top: Example[] = [];
  for (const example of examples(source, options)) {
    const { cells, query } = example;
    if (rows < PREVIEW_ROWS) top.push(example);
    for (const index of cells.keys()) cover(index);
    if (query !== undefined) queries++;
    checkShape(++rows, last - first + 1, options.sparse ? 0 : undefined);
  }
  const width = last - first + 1;
  const names = [...Array.from({ length: width }, (_, at) => String(first + at)), "label"];
  const grouped = options.group === "qid" && queries === rows;
  if (grouped) names.push("qid");

  let line = 0;
  const where = (_: number, field: number): string => `Line ${line}${field < width ? `, index ${names[field]}` : ""}`;
  const firstCells = (field: number): string[] =>
    top.map(({ label, query = "", cells }) => [label, query][field - width] ?? String(cells.get(first + field) ?? 0));
  const declared = { role: "label", reason: "it starts each line" } as const;
  const fields = names.map((name, at) => (at === width ? { name, declared } : { name }));
  const collector = new Collector({ format: "libsvm", listsEntries: true, rows, fields, where, firstCells }, options);
  const kept = [...Array(width).keys()].filter((field) => collector.keeps(field));
  let row = 0;
  for (const example of examples(source, options)) {
    line = example.line;
    if (collector.keeps(width)) collector.keep(row, width, example.label);
    if (grouped) collector.keep(row, width + 1, example.query as string);
    for (const field of kept) collector.keep(row, field, example.cells.get(first + field) ?? 0);
    for (const [index, value] of example.cells) collector.set(row, index - first, value);
    row++;
  }
  const dataset = collector.finish();
  return dataset.y && isOwnLabel(options) ? { ...dataset, labelSource: "the start of each line" } : dataset;
}

function isOwnLabel({ label }: ReadOptions): boolean {
  return label === undefined || label === "label";
}

function* examples(source: Source, { encoding }: ReadOptions): Generator<Example> {
  for (const { number: line, text } of linesOf(source, encoding)) {
    const [label, ...pairs] = text.split("#", 1)[0].trim().split(/\s+/);
    if (label === "") continue;
    if (/[:,]/.test(label)) throw badFile(`Line ${line} starts with ${show(label)}. Start each line with one label.`);
    const query = pairs[0]?.startsWith("qid:") ? tidy((pairs.shift() as string).slice(4)) : undefined;
    const cells = new Map<number, number>();
    for (const pair of pairs) {
      const [, index, cell] = /^(\d+):([^,]+)$/.exec(pair) ?? [];
      const value = cell === undefined ? undefined : parseNumber(cell);
      if (value === undefined)
        throw badFile(`Line ${line} has ${show(pair)}. Write each cell as index:number, like 3:0.5.`);
      if (cells.has(Number(index))) throw badFile(`Line ${line} has the index ${index} twice. Remove one.`);
      cells.set(Number(index), value);
    }
    yield { line, label: tidy(label), query, cells };
  }
}
