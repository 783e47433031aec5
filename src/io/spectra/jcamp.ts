// JCAMP-DX: records such as `##NPOINTS= 700`, of which some are followed by a table. A file may hold several blocks.

import { show } from "../../data/errors.js";
import { badFile } from "../refusals.js";
import type { Line } from "../source.js";
import { unitsIn } from "./grid.js";
import type { LineStart } from "./jcamp-numbers.js";
import { decodePairs, decodeTable } from "./jcamp-numbers.js";
import type { Spectrum } from "./spectrum.js";
import { checkedSpectrum, checkPoints, evenPoints } from "./spectrum.js";

interface Field {
  readonly label: string;
  readonly value: string;
  readonly lines: Line[];
}

/** What a block says of its table, by the labels of a simple block. */
type Header = ReadonlyMap<string, string>;

export function isJcamp(head: Uint8Array): boolean {
  return /^(\s|\$\$.*[\r\n])*##\s*(TITLE|JCAMP.?DX)\s*=/i.test(new TextDecoder().decode(head));
}

export function readJcamp(bytes: Uint8Array): Spectrum[] {
  const spectra: Spectrum[] = [];
  let [header, total, hasPeaks] = [new Map<string, string>(), 0, false];
  for (const { label, value, lines } of fieldsOf(bytes)) {
    if (label === "TITLE") header = new Map();
    hasPeaks ||= /^PEAK(TABLE|ASSIGNMENTS)$/.test(label) || (label === "DATATABLE" && /PEAKS/i.test(value));
    const own =
      label === "DATATABLE" ? pageHeader(header, value) : /^XY(DATA|POINTS)$/.test(label) ? header : undefined;
    if (own === undefined) {
      header.set(label, [value, ...lines.map(({ text }) => text)].join(" "));
      continue;
    }
    const spectrum = value.includes("++") ? evenSpectrum(own, lines) : pairedSpectrum(own, lines);
    total += spectrum.points.length;
    checkPoints(0, total);
    spectra.push(checkedSpectrum(spectrum));
  }
  if (spectra.length > 0) return spectra;
  throw badFile(
    hasPeaks
      ? "The JCAMP-DX file holds a list of peaks, and no whole spectrum. Export the spectrum itself."
      : "The JCAMP-DX file has no ##XYDATA= or ##XYPOINTS= table. Check that it was saved whole.",
  );
}

/** The format is ASCII. Other characters occur only in titles and remarks, which are not read. */
function fieldsOf(bytes: Uint8Array): Field[] {
  const fields: Field[] = [];
  for (const [at, whole] of new TextDecoder()
    .decode(bytes)
    .split(/\r\n?|\n/)
    .entries()) {
    const text = whole.split("$$", 1)[0].replace("\x1a", "").trim();
    const equals = text.startsWith("##") ? `${text}=`.indexOf("=") : -1;
    if (equals >= 0)
      fields.push({
        label: text
          .slice(2, equals)
          .replace(/[\s_/-]/g, "")
          .toUpperCase(),
        value: text.slice(equals + 1).trim(),
        lines: [],
      });
    else if (text !== "") fields.at(-1)?.lines.push({ number: at + 1, text });
  }
  return fields;
}

/** A block of NTUPLES lists each attribute for all its variables. Undefined for a page of peaks, or of an NMR spectrum's imaginary part. */
function pageHeader(header: Header, form: string): Header | undefined {
  const [, x, y] = /\(\s*(\w+)\s*\+\+\s*\(\s*(\w+)/.exec(form) ?? /\((\w)(\w)\.\./.exec(form) ?? [];
  if (y === undefined || y === "I" || /PEAKS/i.test(form)) return undefined;
  const symbols = (header.get("SYMBOL") ?? "").split(",").map((symbol) => symbol.trim());
  const of = (label: string, symbol: string): string =>
    header.get(label)?.split(",")[symbols.indexOf(symbol)]?.trim() ?? "";
  return new Map(
    Object.entries({
      NPOINTS: header.get("NPOINTS") ?? of("VARDIM", x),
      FIRSTX: of("FIRST", x),
      LASTX: of("LAST", x),
      XFACTOR: of("FACTOR", x),
      YFACTOR: of("FACTOR", y),
      XUNITS: of("UNITS", x),
      YUNITS: of("UNITS", y),
    }),
  );
}

function numberIn(header: Header, label: string, usual?: number): number {
  const text = header.get(label)?.trim() ?? "";
  // Some programs follow their country's decimal comma, or put a blank before the exponent.
  const value = text === "" ? usual : Number(text.replace(",", ".").replace(/\s+(?=E)/i, ""));
  if (value !== undefined && Number.isFinite(value)) return value;
  throw badFile(
    `The JCAMP-DX header has ${text === "" ? "no value" : show(text)} for ##${label}=. Write a number there.`,
  );
}

function requireCount(found: number, stated: number): void {
  if (found !== stated)
    throw badFile(
      `##NPOINTS= says ${stated}, but the table has ${found > stated ? "more" : found} values. Check that the file was saved whole.`,
    );
}

function evenSpectrum(header: Header, lines: readonly Line[]): Spectrum {
  const [count, first, last] = ["NPOINTS", "FIRSTX", "LASTX"].map((label) => numberIn(header, label));
  checkPoints(count);
  const { values, starts } = decodeTable(lines, count);
  requireCount(values.length, count);
  requireEvenStarts(starts, count);
  const factor = numberIn(header, "YFACTOR", 1);
  return {
    points: evenPoints(first, last, count),
    values: Float64Array.from(values, (value) => value * factor),
    units: unitsIn(header.get("XUNITS"), header.get("YUNITS")),
  };
}

/**
 * The format's check for lines that are out of order: each one's x must suit its place. They are held against each other,
 * with room for their rounding, since programs differ on their factor and on which point they name.
 */
function requireEvenStarts(starts: readonly LineStart[], count: number): void {
  if (starts.length < 3) return;
  const [first, last] = [starts[0], starts[starts.length - 1]];
  const step = (last.x - first.x) / (last.place - first.place);
  const rounding = starts.every(({ x }) => Number.isInteger(x)) ? 1 : 0.1;
  const room = Math.abs(step) * Math.max(2, count / starts.length / 2) + rounding;
  const stray = starts.find(({ x, place }) => Math.abs(x - first.x - step * (place - first.place)) > room);
  if (stray)
    throw badFile(
      `Line ${stray.line} fails its check: its x, ${stray.x}, is not that of point ${stray.place + 1}. Lines are out of order, or the steps are uneven: export it again, or as ##XYPOINTS=.`,
    );
}

function pairedSpectrum(header: Header, lines: readonly Line[]): Spectrum {
  const numbers = decodePairs(lines);
  const count = numberIn(header, "NPOINTS", Math.floor(numbers.length / 2));
  requireCount(numbers.length / 2, count);
  checkPoints(count);
  const [points, values] = ["XFACTOR", "YFACTOR"].map((label, side) => {
    const factor = numberIn(header, label, 1);
    return new Float64Array(count).map((_, at) => factor * numbers[2 * at + side]);
  });
  return { points, values, units: unitsIn(header.get("XUNITS"), header.get("YUNITS")) };
}
