import type { Dense } from "../data/dense.js";
import { show } from "../data/errors.js";
import { checkOptions } from "../data/options.js";
import type { Sparse } from "../data/sparse.js";
import { readArff } from "./arff.js";
import { assemble } from "./assemble.js";
import { refuseKnownFormat } from "./conversions.js";
import { sampleNotes, withGeoNotes } from "./csv/geo-notes.js";
import { readCsv } from "./csv/read-csv.js";
import { findVariant, type Variant } from "./csv/variants.js";
import { type Dataset, isBytes, type ReadOptions, readRules } from "./dataset.js";
import { readEitherWay } from "./either-way.js";
import { parseImages } from "./folder/parse-folder.js";
import { isImage } from "./images/decode-image.js";
import { readLibsvm } from "./libsvm.js";
import { readMatrixMarket } from "./matrix-market.js";
import { isNpy } from "./npy.js";
import { readNpy, readNpz } from "./numpy-table.js";
import { ReadLog, type Settings, type Table } from "./read-log.js";
import { badFile, badOption, type OptionName, option } from "./refusals.js";
import { withShape } from "./shapes.js";
import { bytesOf, linesOf, type Source, sourceOf, unpacked } from "./source.js";
import { collectSpectra, loneTextSpectra, standardSpectra } from "./spectra/read-spectra.js";
import { readTs } from "./ts.js";
import { isWorkbook, tableSheet } from "./xlsx/workbook.js";
import { isZip } from "./zip.js";

/** Reads a table in any of the formats, one image, or a file of spectra. The format is known by content, and may be gzipped. */
export function parseDataset(
  data: Uint8Array | ArrayBuffer,
  options?: ReadOptions & { sparse?: false },
): Dataset<Dense>;
export function parseDataset(data: Uint8Array | ArrayBuffer, options: ReadOptions & { sparse: true }): Dataset<Sparse>;
export function parseDataset(data: Uint8Array | ArrayBuffer, options?: ReadOptions): Dataset;
export function parseDataset(data: Uint8Array | ArrayBuffer, options?: ReadOptions): Dataset {
  return parseSource(sourceOfData(data), checkOptions("parseDataset", options, readRules));
}

export function sourceOfData(data: Uint8Array | ArrayBuffer): Source {
  if (isBytes(data)) return sourceOf(data);
  if (/^\[object (Shared)?ArrayBuffer\]$/.test(Object.prototype.toString.call(data)))
    return sourceOf(new Uint8Array(data));
  throw badFile(`The data is ${show(data)}. Pass a file's bytes, or new TextEncoder().encode(text).`);
}

/** `log` gets what the read finds, also where it ends in a refusal. */
export function parseSource(
  packed: Source,
  options: ReadOptions,
  name?: string,
  log: ReadLog = new ReadLog(options),
): Dataset {
  const source = unpacked(packed);
  if (isImage(bytesOf(source, 16))) return parseImages([{ path: name ?? "image", bytes: bytesOf(source) }], options);
  const settings = { ...options, log };
  const spectra = standardSpectra(source) ?? loneTextSpectra(source, settings);
  if (spectra)
    return withShape(
      assemble(settings, (own) => collectSpectra([{ path: name ?? "spectrum", spectra }], own)),
      options,
    );
  const { sheet, labels } = options;
  const isLabelSheet =
    sheet !== undefined &&
    options.labelSheet === undefined &&
    labels !== undefined &&
    isWorkbook(sourceOf(labels)) &&
    !isWorkbook(source);
  if (options.labelSheet !== undefined && !isWorkbook(labels ? sourceOf(labels) : source))
    throw badOption(`The labels are in no XLSX workbook. Leave out ${option("labelSheet")}.`, "labelSheet");
  const sheets = isLabelSheet
    ? { sheet: undefined, labelSheet: sheet }
    : options.labelSheet !== undefined
      ? { labels: labels ?? bytesOf(source) }
      : {};
  const read = (transpose: boolean | undefined, into: ReadLog): Dataset =>
    assemble({ ...options, ...sheets, transpose, log: into }, (settings) => readTable(source, settings));
  const isTurnable = options.like !== undefined && options.transpose === undefined;
  return withShape(isTurnable ? readEitherWay(read, options, log) : read(options.transpose, log), options);
}

function readTable(source: Source, settings: Settings): Table {
  const head = bytesOf(source, 16);
  // The file of labels may be text even where the data is not.
  const ofText: OptionName[] = settings.labels ? ["separator"] : ["separator", "encoding"];
  if (isWorkbook(source)) {
    noteUnused(settings, ofText, "a workbook");
    const sheet = tableSheet(bytesOf(source), settings);
    const decimal = settings.decimal ?? (sheet.hasFractions ? "." : undefined);
    const table = readText(sheet.source, { ...settings, separator: "\t", encoding: undefined, decimal });
    return {
      ...table,
      format: "xlsx",
      dialect: settings.decimal && { separator: decimal === "," ? ";" : ",", decimal },
    };
  }
  if (settings.sheet !== undefined)
    throw badOption(`This is no XLSX workbook, so it has no sheets. Leave out ${option("sheet")}.`, "sheet");
  if (isNpy(head) || isZip(head)) {
    noteUnused(settings, ["header", "decimal", ...ofText], "NumPy's arrays");
    return (isNpy(head) ? readNpy : readNpz)(bytesOf(source), settings);
  }
  refuseKnownFormat(source);
  const read = ownReader(source, settings);
  if (read === undefined) return readText(source, settings);
  noteUnused(settings, ["header", "separator", "decimal"], "this format");
  if (settings.transpose && read !== readMatrixMarket)
    throw badOption(
      `ARFF, TS and LIBSVM files always have one line an example. Leave out ${option("transpose")}.`,
      "transpose",
    );
  return read(source, settings);
}

function readText(source: Source, given: Settings): Table {
  const variant: Variant = findVariant(source, given);
  const notes = sampleNotes(source, given.encoding);
  // Only samples have labels, and a GEO series has its samples in columns.
  const isSeries = notes.size > 0 && (typeof given.label === "string" || given.labelsElsewhere === true);
  const settings = { ...given, transpose: given.transpose ?? (variant.transpose || isSeries) };
  if (settings.transpose && !given.transpose) given.log.note("In this format, each column is a sample.");
  if (!settings.transpose && notes.size > 0)
    given.log.note(
      `A GEO series has its samples in columns. To read them as rows, set ${option("transpose")}.`,
      "transpose",
    );
  const read = (rest: Settings): Table => readCsv(source, rest, variant);
  return settings.transpose ? withGeoNotes(notes, settings, read) : read(settings);
}

function noteUnused(settings: Settings, names: readonly OptionName[], format: string): void {
  for (const name of names.filter((own) => settings[own] !== undefined))
    settings.log.note(`There is no use for ${option(name)} in ${format}.`, name);
}

/** The reader of a text format that is not delimited. */
function ownReader(source: Source, { encoding }: Settings): typeof readArff | undefined {
  let seen = 0;
  for (const { number, text } of linesOf(source, encoding)) {
    const start = text.slice(0, 200).trim();
    if (number === 1 && /^%%MatrixMarket\s/i.test(start)) return readMatrixMarket;
    if (start === "" || /^[%#]/.test(start)) continue;
    if (/^@(problemname|timestamps|univariate|classlabel|targetlabel|equallength)\s/i.test(start)) return readTs;
    if (/^@(relation|attribute)\s/i.test(start)) return readArff;
    if (/^[^\s:;]+\s+(qid:\d+(\s|$)|\d+:[-+.\dna][^\s:,;]*(\s+\d+:|\s*#|$))/i.test(start)) return readLibsvm;
    // A LIBSVM row of zeros is its label alone, which settles nothing.
    if (!/^[-+.\d]+\s*(#|$)/.test(start) || ++seen > 1000) break;
  }
  return undefined;
}
