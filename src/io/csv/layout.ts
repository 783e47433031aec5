import type { Settings } from "../read-log.js";
import { badFile, option } from "../refusals.js";
import type { Source } from "../source.js";
import { isNumber, tidy } from "../table/cells.js";
import { type CommentTest, commentTest } from "./comments.js";
import { judgeFirstLine } from "./header.js";
import { filledWidth, findSeparator, isRemark, type Row, recordsOf, sampleOf, splitRecord } from "./records.js";
import type { Variant } from "./variants.js";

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
  readonly isComment: CommentTest;
}

export function findLayout(source: Source, settings: Settings, variant: Variant): Layout {
  const separator = settings.separator ?? variant.separator ?? findSeparator(source, settings.encoding);
  const all = sampleOf(recordsOf(source, separator, settings.encoding)).map(
    (record): Row => ({ number: record.number, cells: splitRecord(record, separator), remark: isRemark(record) }),
  );
  if (all.length === 0) throw badFile("The file is empty. Check that it was saved whole.");
  if (variant.header !== undefined) {
    const { header, start = 0 } = variant;
    const sample = all.filter(({ number }) => number >= start);
    return { separator, width: header.length, header, start, sample, titles: 0, isComment: () => false };
  }
  const plain = all.filter((row) => !row.remark);
  const usual = commonest((plain.length > 0 ? plain : all).map((row) => row.cells.length));
  const isComment = commentTest(all, usual);
  const rows = all.filter((row) => !(row.remark && isComment(row.cells)));
  const span = rows.reduce((most, row) => Math.max(most, filledWidth(row.cells)), 0);

  let titles = 0;
  while (titles < rows.length - 1 && isTitle(rows[titles], rows[titles + 1], Math.min(usual, span))) titles++;
  let sample = rows.slice(titles);
  if (sample.length === 0) throw badFile("The file has only comments. Check that it was saved whole.");
  // numpy.savetxt writes its header as a comment.
  const commentedHeader = (): string[] | undefined => {
    const above = all[all.indexOf(sample[0]) - 1];
    const names = above?.remark ? splitRecord({ ...above, text: uncommented(above, separator) }, separator) : [];
    return names.length === usual && usual > 1 ? names : undefined;
  };
  let header: readonly string[] | undefined;
  if (hasOwnHeader(sample, usual, settings, commentedHeader() !== undefined)) {
    header = sample[0].cells.map((cell, at) => (at === 0 ? cell.replace(/^[#!]\s+(?=\S)/, "") : cell));
    sample = sample.slice(1);
  } else {
    // With no header below them, short lines that hold numbers are faulty data and not a title.
    const data = rows.slice(0, titles).findIndex((row) => row.cells.some(isNumber));
    if (data >= 0) [titles, sample] = [data, rows.slice(data)];
    // Several words right above the numbers are a header that does not fit, which is refused below.
    const last = rows[titles - 1]?.cells ?? [];
    if (settings.header !== false)
      header = commentedHeader() ?? (filledWidth(last) > 1 ? last.slice(0, filledWidth(last)) : undefined);
  }
  // R's write.table gives the row names no heading.
  if (header?.length === usual - 1 && sample.some((row) => filledWidth(row.cells) === usual)) header = ["", ...header];
  const used = sample.reduce((most, row) => Math.max(most, Math.min(filledWidth(row.cells), usual)), 0);
  const width = Math.max(used, filledWidth(header ?? []));
  if (header !== undefined && header.length < width) {
    const mayBeTitle = settings.header === undefined;
    throw badFile(
      `The header has ${header.length} cells, but line ${sample[0].number} has ${width}. ` +
        "Give every column a name, and put quotes around cells that hold the separator, such as decimal commas." +
        (mayBeTitle
          ? ` If that line is a title, set ${option("header", "no-header")} to say that there is no header.`
          : ""),
      mayBeTitle ? "header" : undefined,
    );
  }
  const start = sample[0]?.number ?? Infinity;
  return { separator, width, header: header?.slice(0, width).map(tidy), start, sample, titles, isComment };
}

/** Whether the first of the rows is a header. `isCommented` says that a comment above it could be one. */
function hasOwnHeader(rows: readonly Row[], width: number, settings: Settings, isCommented: boolean): boolean {
  if (settings.header === false || (settings.header && !isCommented)) return settings.header;
  const judgement = judgeFirstLine(
    rows.map(({ cells }) => cells),
    width,
    settings,
  );
  if (typeof judgement === "boolean") return judgement;
  if (settings.header) return true;
  throw badFile(
    `Line ${rows[0].number} could be a header or data: ${judgement}. Say which with ${option("header", "header or --no-header")}.`,
    "header",
  );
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
