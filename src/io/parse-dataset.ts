import { EvofeatError, show } from "../core/errors.js";
import { checkOptions } from "../core/options.js";
import { readArff } from "./arff.js";
import { withGeoNotes } from "./csv/geo-notes.js";
import { readCsv } from "./csv/read-csv.js";
import { type Dataset, type ReadOptions, readRules } from "./dataset.js";
import { isImage } from "./images/decode-image.js";
import { parseImages } from "./images/parse-images.js";
import { withLabelFile } from "./label-file.js";
import { readLibsvm } from "./libsvm.js";
import { isNpy } from "./npy.js";
import { readNpy, readNpz } from "./numpy-table.js";
import { badFile, badOption } from "./refusals.js";
import { bytesOf, linesOf, type Source, signature, sourceOf, unpacked } from "./source.js";

const CONVERSIONS: readonly (readonly [start: string, advice: string])[] = [
  [
    "MATLAB ",
    "This is a MATLAB file. Convert it in MATLAB with writematrix([X y], 'data.csv'), or in Python with " +
      "m = scipy.io.loadmat('data.mat'); numpy.savez('data.npz', X=m['X'], y=m['y']).",
  ],
  ["\xd0\xcf\x11\xe0", 'This is an Excel workbook. Open it and choose File, Save As, "CSV UTF-8".'],
  ["\x89HDF", "This is an HDF5 file. Load its arrays in Python, then numpy.savez('data.npz', X=X, y=y)."],
  ["PAR1", "This is a Parquet file. Convert it with pandas.read_parquet(path).to_csv('data.csv')."],
];

/** Reads a CSV, TSV, NPY, NPZ, LIBSVM or ARFF file, or one image. The format is known by content, and may be gzipped. */
export function parseDataset(data: Uint8Array | ArrayBuffer, options?: ReadOptions): Dataset {
  if (!(data instanceof Uint8Array || data instanceof ArrayBuffer)) {
    throw badFile(`The data is ${show(data)}. Pass a file's bytes, or new TextEncoder().encode(text).`);
  }
  const source = sourceOf(data instanceof Uint8Array ? data : new Uint8Array(data));
  return parseSource(source, checkOptions("parseDataset", options, readRules));
}

export function parseSource(packed: Source, options: ReadOptions, name: string = "image"): Dataset {
  const source = unpacked(packed);
  if (isImage(bytesOf(source, 16))) return parseImages([{ path: name, bytes: bytesOf(source) }], options);
  const dataset = withLabelFile(options, (rest) => readTable(source, rest));
  const { size } = options;
  if (size === undefined) return dataset;
  if (size.width * size.height !== dataset.X.columns) {
    throw badFile(
      `Pictures of ${size.width}x${size.height} have ${size.width * size.height} pixels, ` +
        `but the table has ${dataset.X.columns} columns. Give the size that the rows have: only image files are scaled.`,
    );
  }
  return { ...dataset, imageSize: size };
}

function readTable(source: Source, options: ReadOptions): Dataset {
  const head = bytesOf(source, 16);
  const start = signature(head);
  if (isNpy(head)) return readNpy(bytesOf(source), options);
  if (start.startsWith("PK\x03\x04")) return readNpz(bytesOf(source), options);
  const conversion = CONVERSIONS.find(([mark]) => start.startsWith(mark));
  if (conversion !== undefined && !isPlainText(source)) throw new EvofeatError("UNSUPPORTED", conversion[1]);

  const read = textReader(source, options);
  if (options.transpose && read !== readCsv) {
    throw badOption("ARFF and LIBSVM files always have one line an example. Leave out transpose.");
  }
  return options.transpose ? withGeoNotes(source, options, (rest) => read(source, rest)) : read(source, options);
}

/** A table's first word may be "MATLAB" or "PAR1" too, but it has no zero bytes. */
function isPlainText(source: Source): boolean {
  return !bytesOf(source, 512).includes(0);
}

function textReader(source: Source, { encoding }: ReadOptions): typeof readCsv {
  let seen = 0;
  for (const { text } of linesOf(source, encoding)) {
    const start = text.slice(0, 200).trim();
    if (start === "" || /^[%#]/.test(start)) continue;
    if (/^@(relation|attribute)\s/i.test(start)) return readArff;
    if (/^[^\s:;]+\s+(qid:\d+\s+)?\d+:[-+.\dna][^\s:,;]*(\s+\d+:|\s*#|$)/i.test(start)) return readLibsvm;
    // A LIBSVM row of zeros is its label alone, which settles nothing.
    if (!/^[-+.\d]+\s*(#|$)/.test(start) || ++seen > 1000) break;
  }
  return readCsv;
}
