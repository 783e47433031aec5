import Papa from "papaparse";
import { badFile, checkShape } from "../refusals.js";
import { checkLength, type Line, linesOf, type Source } from "../source.js";
import { isNumber } from "../table/cells.js";

/** In order of trust: a comma may be a decimal mark, and the others may not. */
const SEPARATORS = ["\t", ";", "|", ","];
/** GEO's notes on each sample are as wide as the table. */
const GEO_NOTE = /^"?[!^](series|sample|platform|dataset|subset|database|annotation)[_ ]/i;
const BATCH = 1 << 14;
/** The sample ends on reaching both figures of a pair: the wider the lines, the fewer are held in memory. */
const SAMPLE_ENDS = [
  { lines: 200, characters: 0 },
  { lines: 8, characters: 1 << 20 },
  { lines: 4, characters: 1 << 21 },
];

/** A record, split into its cells. */
export interface Row {
  readonly number: number;
  readonly cells: readonly string[];
  /** Whether it starts like a comment. */
  readonly remark: boolean;
}

export function filledWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== "") + 1;
}

export function isRemark({ text }: Line): boolean {
  return /^"?[#!]/.test(text);
}

/** The lines, with each of GEO's notes whole. Its writer leaves line breaks inside their quotes. */
export function* linesWithNotes(source: Source, encoding?: string): Generator<Line> {
  let open: Line | undefined;
  for (const next of linesOf(source, encoding)) {
    // A note with a stray quote ends where the next one starts.
    if (open && next.text.startsWith("!")) yield open;
    const line = open && !next.text.startsWith("!") ? { number: open.number, text: `${open.text} ${next.text}` } : next;
    checkLength(line.number, line.text);
    open =
      GEO_NOTE.test(line.text) && /\t"([^\t]*[^"\s])?\s*$/.test(line.text.slice(line.text.lastIndexOf("\t")))
        ? line
        : undefined;
    if (open === undefined) yield line;
  }
  if (open) yield open;
}

/**
 * Each record that holds something, and with `withEmpty` those of empty cells too.
 * One with a line break inside quotes spans several lines.
 */
export function* recordsOf(source: Source, separator: string, encoding?: string, withEmpty?: boolean): Generator<Line> {
  let open: Line | undefined;
  for (const line of linesWithNotes(source, encoding)) {
    if (open !== undefined) {
      open = { number: open.number, text: `${open.text}\n${line.text}` };
      checkLength(open.number, open.text);
      if (!hasOddQuotes(line.text)) continue;
      yield open;
      open = undefined;
    } else if (isFilled(line)) {
      const unclosed = hasOddQuotes(line.text) && parse(line.text, separator).errors.at(-1)?.code === "MissingQuotes";
      if (unclosed && !/^[#!]/.test(line.text)) open = line;
      else yield line;
    } else if (withEmpty && /^[\s,;|"]+$/.test(line.text)) yield line;
  }
  if (open !== undefined) throw badFile(`Line ${open.number} opens a quote that never closes. Add the closing quote.`);
}

export function splitRecord(record: Line, separator: string): string[] {
  const { cells, sound } = split(record.text, separator);
  if (!sound && !isRemark(record)) {
    throw badFile(`Line ${record.number} has a stray quote. Inside a quoted cell, write each quote twice.`);
  }
  checkShape(0, cells.length - 1);
  return cells;
}

/**
 * Takes a record's text apart, between cells, into short strings of their own, and empties the record. A very wide
 * line, or all its cells at once, would outlive quick garbage collection while its numbers are parsed, and pile up.
 */
export function takeApart(record: Line, separator: string): string[] {
  const { text } = record;
  // A slice would keep the whole line alive, and joining it to another string copies it.
  const copy = (from: number, to?: number): string => ` ${text.slice(from, to)}`.slice(1);
  const pieces: string[] = [];
  let from = 0;
  for (let cut = text.indexOf(separator, BATCH); cut >= 0; cut = text.indexOf(separator, from + BATCH)) {
    const piece = copy(from, cut);
    // The cut may be inside a quoted cell.
    if (hasOddQuotes(piece)) break;
    if (separator !== " " || piece.trim() !== "") pieces.push(piece);
    from = cut + 1;
  }
  record.text = "";
  return [...pieces, from === 0 ? text : copy(from)];
}

/** Enough of the first lines to tell how the table is laid out. */
export function sampleOf(lines: Iterable<Line>): Line[] {
  const sample: Line[] = [];
  let [characters, count] = [0, 0];
  for (const line of lines) {
    if (!isFilled(line)) continue;
    sample.push(line);
    characters += line.text.length;
    if (!isRemark(line)) count++;
    // Comments do not count as lines, unless there seems to be no end of them.
    const held = characters > 1 << 23 ? sample.length : count;
    if (SAMPLE_ENDS.some((end) => held >= end.lines && characters >= end.characters)) break;
  }
  return sample;
}

/** Of the separators that most lines have, the one that yields most numbers. A space stands for any run of blanks. */
export function findSeparator(source: Source, encoding?: string): string {
  const sample = sampleOf(linesWithNotes(source, encoding));
  const plain = sample.filter((line) => !isRemark(line));
  const lines = (plain.length > 1 ? plain : sample).slice(-20).map(({ text }) => text.slice(0, 4000));
  const score = (separator: string): number => {
    const rows = lines.map((text) => split(text, separator).cells).filter((cells) => cells.length > 1);
    return rows.length > 0 && 2 * rows.length >= lines.length ? rows.flat().filter(isNumber).length : -1;
  };
  const scores = SEPARATORS.map(score);
  const best = Math.max(...scores);
  // In a table with tabs, another mark that some lines lack is inside the cells, as between featureCounts' exons.
  const isTabbed = scores[0] > 0 && lines.every((text) => filledWidth(text.split("\t")) > 1);
  if (
    isTabbed &&
    sample.some(
      (line) => !isRemark(line) && line.text.includes("\t") && !line.text.includes(SEPARATORS[scores.indexOf(best)]),
    )
  )
    return "\t";
  if (best >= 0) return SEPARATORS[scores.indexOf(best)];
  return score(" ") >= 0 ? " " : ",";
}

export function isFilled({ text }: Line): boolean {
  return /[^\s,;|"]/.test(text) && text !== "\x1a" && !GEO_NOTE.test(text);
}

function split(text: string, separator: string): { cells: string[]; sound: boolean } {
  if (!text.includes('"'))
    return { cells: separator === " " ? text.trim().split(/\s+/) : text.split(separator), sound: true };
  const { data, errors } = parse(text, separator);
  const cells = data[0] ?? [];
  return { cells: separator === " " ? cells.filter((cell) => cell !== "") : cells, sound: errors.length === 0 };
}

function parse(text: string, delimiter: string): Papa.ParseResult<string[]> {
  const read = (line: string): Papa.ParseResult<string[]> => Papa.parse(line, { delimiter, newline: "\r" });
  // Papa Parse takes blanks after the last quote for a fault, and a quote after a blank, as in `1, "a"`, for text.
  const line = delimiter === "\t" ? text : text.trim();
  const result = read(line);
  const padded = result.data[0]?.some((cell) => cell.startsWith(' "')) && line.includes(`${delimiter} "`);
  return padded ? read(line.replaceAll(`${delimiter} "`, `${delimiter}"`)) : result;
}

function hasOddQuotes(text: string): boolean {
  let odd = false;
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) odd = !odd;
  return odd;
}
