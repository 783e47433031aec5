// The .ts format of the UCR and UEA archives, sktime and aeon: a header of @ lines, and then a line for each example. Colons
// part its channels, and its label comes last.

import { argmax } from "../data/dense.js";
import { counted, show } from "../data/errors.js";
import { resample, usualLength } from "../data/series.js";
import type { ReadOptions } from "./dataset.js";
import type { Settings, Table } from "./read-log.js";
import { badFile, checkShape, unsupported } from "./refusals.js";
import type { Source } from "./source.js";
import { type Line, linesOf } from "./source.js";
import { parseNumber, tidy } from "./table/cells.js";
import { Collector } from "./table/collector.js";
import { PREVIEW_ROWS } from "./table/role-report.js";
import type { Field } from "./table/roles.js";

interface Example {
  readonly line: number;
  readonly channels: readonly string[];
  readonly label: string | undefined;
}

type Header = ReadonlyMap<string, string>;

export function readTs(source: Source, settings: Settings): Table {
  const header = headerOf(source, settings);
  const says = (tag: string): boolean => /^true\b/i.test(header.get(tag) ?? "");
  if (says("timestamps")) {
    throw unsupported(
      "This .ts file has a time stamp beside each value, which is not read. Resample its series to even steps, and write it with @timeStamps false.",
    );
  }
  const isLabelled = says("classlabel") || says("targetlabel");
  const examples = (): Generator<Example> => examplesOf(source, settings, isLabelled);
  const { rows, channels, lengths, top } = survey(examples());
  const isUnequal = lengths.some((own) => own !== lengths[0]);
  // New rows get the training rows' length wherever those were resampled.
  const wanted = settings.like?.series?.length;
  const length = wanted ?? usualLength(lengths);
  const width = channels * length;
  checkShape(rows, width);
  if (isUnequal && wanted === undefined) {
    const [least, most] = [lengths.reduce((a, b) => Math.min(a, b)), lengths[argmax(lengths)]];
    if (settings.like?.series)
      throw badFile(
        `The series have ${least} to ${most} values, but the training rows all had one length. Give them that length.`,
      );
    settings.log.note(`The series have ${least} to ${most} values, and were resampled to ${length}.`);
  }

  let line = 0;
  const where = (_: number, field: number): string =>
    `Line ${line}${field < width ? `, channel ${Math.floor(field / length) + 1}, value ${(field % length) + 1}` : ""}`;
  const label = { role: "label", reason: "it ends each line" } as const;

  const fields: Field[] = [...Array.from({ length: width }, () => ({})), ...(isLabelled ? [{ declared: label }] : [])];
  const firstCells = (field: number): string[] =>
    top.map((own) =>
      field < width
        ? (own.channels[Math.floor(field / length)].split(",", length)[field % length] ?? "")
        : (own.label as string),
    );
  const collector = new Collector({ format: "ts", isSeries: true, rows, fields, where, firstCells }, settings);
  let row = 0;
  for (const example of examples()) {
    line = example.line;
    for (const [channel, text] of example.channels.entries()) {
      const values = valuesIn(text, `Line ${line}, channel ${channel + 1}`);
      for (const [at, own] of (values.length === length ? values : resample(values, length)).entries())
        collector.set(row, channel * length + at, own);
    }
    if (isLabelled && collector.keeps(width)) collector.keep(row, width, example.label as string);
    row++;
  }
  const table = collector.finish();
  return {
    ...table,
    ...(table.y && {
      labelSource: "the end of each line",
      numbers: says("targetlabel") && settings.target !== false ? true : undefined,
    }),
    series: { channels, ...((isUnequal || wanted !== undefined) && { length }) },
  };
}

function survey(examples: Iterable<Example>): { rows: number; channels: number; lengths: number[]; top: Example[] } {
  const [top, lengths]: [Example[], number[]] = [[], []];
  let rows = 0;
  for (const example of examples) {
    if (rows++ < PREVIEW_ROWS) top.push(example);
    const [{ line, channels }] = top;
    if (example.channels.length !== channels.length) {
      throw badFile(
        `Line ${example.line} has ${counted(example.channels.length, "channel")}, but line ${line} has ${channels.length}. Check its colons, and its label.`,
      );
    }
    for (const text of example.channels) lengths.push(text.split(",").length);
    checkShape(rows, channels.length);
  }
  if (rows === 0) throw badFile("The .ts file has no line after @data. Check that it was saved whole.");
  return { rows, channels: top[0].channels.length, lengths, top };
}

function valuesIn(text: string, place: string): Float64Array {
  return Float64Array.from(text.split(","), (cell, at) => {
    const value = cell.trim() === "" ? undefined : parseNumber(cell);
    if (value !== undefined && Math.abs(value) !== Number.POSITIVE_INFINITY) return value;
    throw badFile(
      `${place} has ${show(cell.trim())} as value ${at + 1}. Write a finite number, or ? where it is missing.`,
    );
  });
}

function* statementsOf(source: Source, { encoding }: ReadOptions): Generator<Line> {
  for (const { number, text } of linesOf(source, encoding)) {
    const trimmed = text.trim();
    if (trimmed !== "" && !/^[#%]/.test(trimmed)) yield { number, text: trimmed };
  }
}

/** What follows each tag before @data. */
function headerOf(source: Source, settings: Settings): Header {
  const header = new Map<string, string>();
  for (const { number, text } of statementsOf(source, settings)) {
    const [, tag, rest] = /^@(\w+)\s*(.*)$/.exec(text) ?? [];
    if (tag === undefined)
      throw badFile(`Line ${number} is ${show(text)}. Before @data, each line starts with @ or #.`);
    if (tag.toLowerCase() === "data") return header;
    header.set(tag.toLowerCase(), rest);
  }
  throw badFile("The .ts file has no @data line. Check that it was saved whole.");
}

function* examplesOf(source: Source, settings: Settings, isLabelled: boolean): Generator<Example> {
  let isData = false;
  for (const { number: line, text } of statementsOf(source, settings)) {
    if (!isData) {
      isData = /^@data\b/i.test(text);
      continue;
    }
    const parts = text.split(":");
    const label = isLabelled ? tidy(parts.pop() as string) : undefined;
    if (parts.length === 0 || label?.includes(","))
      throw badFile(`Line ${line} has no label. End it with a colon and its label.`);
    // Some programs end each channel with a comma, or each line with a colon.
    const channels = (parts.at(-1)?.trim() === "" && parts.length > 1 ? parts.slice(0, -1) : parts).map((part) =>
      part.replace(/,\s*$/, ""),
    );
    yield { line, channels, label };
  }
}
